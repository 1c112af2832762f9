target_link_libraries(fftx_io PRIVATE PkgConfig::Exif)

target_sources(fftx_io PRIVATE
  BmpFormat.cpp
  DataBar.cpp
  FitsFormat.cpp
  GeoTiff.cpp
  ImageJTiff.cpp
  JpegFormat.cpp
  MicroscopeTiff.cpp
  MrcFormat.cpp
  OmeTiff.cpp
  Orientation.cpp
  Pictures.cpp
  PngFormat.cpp
  ShapedTiff.cpp
  TextFields.cpp
  TiffCalibration.cpp
  TiffFile.cpp
  TiffFormat.cpp
  TiffPage.cpp
  TiffSeries.cpp
  TiffSource.cpp
  TiffStack.cpp
  ValueScale.cpp)
