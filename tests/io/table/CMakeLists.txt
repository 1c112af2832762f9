target_sources(io-tests PRIVATE
  ClockTest.cpp
  LoggerTableTest.cpp
  TableMeaningTest.cpp
  TableTest.cpp
  WorkbookTest.cpp)
