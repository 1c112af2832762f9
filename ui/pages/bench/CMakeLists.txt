target_sources(fftx_ui PRIVATE
  BenchOptions.cpp
  BenchOptions.h
  BenchPage.cpp
  BenchPage.h
  BenchSession.cpp
  BenchSession.h
  ResultsModel.cpp
  ResultsModel.h
  ResultsTable.cpp
  ResultsTable.h
  ResultsView.cpp
  ResultsView.h
  VerdictBar.cpp
  VerdictBar.h)
