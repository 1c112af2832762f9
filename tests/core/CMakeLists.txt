target_sources(engine-tests PRIVATE
  ArrayTest.cpp
  HostBlocksTest.cpp
  LengthsTest.cpp
  ParallelTest.cpp
  TextTest.cpp)
