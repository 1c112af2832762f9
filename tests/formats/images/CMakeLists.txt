target_sources(io-tests PRIVATE
  MapTest.cpp
  PictureTest.cpp
  TiffMetadataTest.cpp
  TiffTest.cpp)
