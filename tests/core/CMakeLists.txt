target_sources(engine-tests PRIVATE
  ArrayTest.cpp
  LengthsTest.cpp
  ParallelTest.cpp
  TextTest.cpp)
