target_sources(io-tests PRIVATE
  MapTest.cpp
  PictureTest.cpp
  TiffTest.cpp)
