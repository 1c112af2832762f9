target_sources(io-tests PRIVATE
  ClockTest.cpp
  TableTest.cpp)
