find_package(ZLIB REQUIRED)
pkg_check_modules(DicomCodecs REQUIRED IMPORTED_TARGET GLOBAL charls libopenjp2)

# The package files of DCMTK and NIfTI name far more than is used here, and each library adds to every start-up.
find_path(DCMTK_HEADERS dcmtk/dcmdata/dcdatset.h REQUIRED)
find_path(NIFTI_HEADERS nifti2_io.h PATH_SUFFIXES nifti REQUIRED)
target_include_directories(fftx_io SYSTEM PRIVATE ${DCMTK_HEADERS} ${NIFTI_HEADERS})
foreach(library dcmjpeg dcmdata oflog ofstd nifti2)
  find_library(${library}_LIBRARY ${library} REQUIRED)
  target_link_libraries(fftx_io PRIVATE ${${library}_LIBRARY})
endforeach()
target_link_libraries(fftx_io PRIVATE PkgConfig::DicomCodecs ZLIB::ZLIB)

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
