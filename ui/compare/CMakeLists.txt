target_sources(fftx_ui PRIVATE
  FolderDialog.cpp
  FolderForm.cpp
  FolderRun.cpp
  FolderRun.h
  OverlayFiles.cpp
  PlotArguments.cpp
  SummaryTable.cpp
  TraceList.cpp
  TraceRow.cpp)
