target_link_libraries(io-tests PRIVATE ${EDF_LINKED} PkgConfig::DicomCodecs ZLIB::ZLIB)
target_sources(io-tests PRIVATE
  DicomCodecTest.cpp
  DicomTest.cpp
  DmTest.cpp
  EdfTest.cpp
  NiftiTest.cpp
  PrivacyTest.cpp)
