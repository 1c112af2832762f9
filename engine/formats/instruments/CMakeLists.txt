target_include_directories(fftx_io SYSTEM PRIVATE ${DCMTK_HEADERS} ${NIFTI_HEADERS})
target_link_libraries(fftx_io PRIVATE ${DCMTK_LINKED} ${NIFTI_LINKED} PkgConfig::DicomCodecs ZLIB::ZLIB)

target_sources(fftx_io PRIVATE
  BufferedFile.cpp
  DicomFile.cpp
  DicomFormat.cpp
  DicomFrames.cpp
  DicomGeometry.cpp
  DicomItem.cpp
  DicomJpeg.cpp
  DicomJpeg2000.cpp
  DicomJpegLs.cpp
  DicomRle.cpp
  DicomSource.cpp
  DicomStream.cpp
  DicomValues.cpp
  DmFormat.cpp
  DmTags.cpp
  EdfFormat.cpp
  EdfHeader.cpp
  EdfSource.cpp
  HeaderValues.cpp
  NiftiFormat.cpp)
# Its header defines macros with everyday names.
set_source_files_properties(NiftiFormat.cpp TARGET_DIRECTORY fftx_io PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
