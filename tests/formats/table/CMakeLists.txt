target_sources(io-tests PRIVATE
  ClockTest.cpp
  LogTest.cpp
  LoggerTableTest.cpp
  LongFormTest.cpp
  TableMeaningTest.cpp
  TableTest.cpp
  WorkbookTest.cpp)
