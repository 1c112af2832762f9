find_package(ZLIB REQUIRED)
find_library(EDF_LIBRARY edf REQUIRED)
target_link_libraries(io-tests PRIVATE ${EDF_LIBRARY} PkgConfig::DicomCodecs ZLIB::ZLIB)
target_sources(io-tests PRIVATE
  DicomCodecTest.cpp
  DicomTest.cpp
  DmTest.cpp
  EdfTest.cpp
  NiftiTest.cpp
  PrivacyTest.cpp)
