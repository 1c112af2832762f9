target_sources(io-tests PRIVATE
  ArrayAxesTest.cpp
  ArrayChoiceTest.cpp
  ContainerTest.cpp
  NetcdfTest.cpp
  NumpyTest.cpp)
target_link_libraries(io-tests PRIVATE PkgConfig::Netcdf)
