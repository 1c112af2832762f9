target_sources(engine-tests PRIVATE
  ArrayTest.cpp
  LengthsTest.cpp
  TextTest.cpp)
