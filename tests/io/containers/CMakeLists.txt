target_sources(io-tests PRIVATE
  ContainerTest.cpp
  NumpyTest.cpp)
