target_sources(fftx_io PRIVATE
  BmpFormat.cpp
  FitsFormat.cpp
  JpegFormat.cpp
  MrcFormat.cpp
  Pictures.cpp
  PngFormat.cpp
  TiffFile.cpp
  TiffFormat.cpp
  TiffPage.cpp
  TiffStack.cpp)
