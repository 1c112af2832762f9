target_link_libraries(fftx_io PRIVATE PkgConfig::Netcdf)

target_sources(fftx_io PRIVATE
  ArrayAxes.cpp
  ArrayRoles.cpp
  ArrayValues.cpp
  AxisVectors.cpp
  Container.cpp
  Hdf5Contents.cpp
  Hdf5Conventions.cpp
  Hdf5File.cpp
  Hdf5Format.cpp
  Hdf5Source.cpp
  Mat73Format.cpp
  MatFormat.cpp
  NetcdfFormat.cpp
  NetcdfHeader.cpp
  NpyFormat.cpp
  NpzFormat.cpp
  Positions.cpp
  StatedRate.cpp)
