target_sources(fftx_io PRIVATE
  Hdf5File.cpp
  Hdf5Format.cpp
  Hdf5Source.cpp
  Mat73Format.cpp
  MatFormat.cpp
  NpyFormat.cpp
  NpzFormat.cpp)
