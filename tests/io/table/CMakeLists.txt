target_sources(io-tests PRIVATE
  ClockTest.cpp
  TableMeaningTest.cpp
  TableTest.cpp
  WorkbookTest.cpp)
