target_sources(fftx_io PRIVATE
  Body.cpp
  Cells.cpp
  Clock.cpp
  ColumnNames.cpp
  Dates.cpp
  Dialect.cpp
  Header.cpp
  InstrumentSettings.cpp
  Records.cpp
  TableFormat.cpp
  TimeAxis.cpp
  TimeColumn.cpp
  TimeSteps.cpp)
