# The tests make their own files, with the formats' libraries or byte by byte.
file(GLOB fuzzTargets CONFIGURE_DEPENDS ../fuzz/*Targets.cpp)
fftx_add_tests(io-tests <QtCore/QtCore>)
add_dependencies(io-tests fft-explorer)
target_link_libraries(io-tests PRIVATE fftx_io PkgConfig::FormatLibraries TIFF::TIFF)
target_sources(io-tests PRIVATE
  ${fuzzTargets}
  ../support/CoreMain.cpp
  ../support/Program.cpp
  CountsTest.cpp
  EditedBinsTest.cpp
  FileTest.cpp
  ForeignFormatsTest.cpp
  GapsTest.cpp
  GzipTest.cpp
  LoaderTest.cpp
  MigrationTest.cpp
  ProjectTest.cpp
  SamplesTest.cpp
  SignalScriptTest.cpp
  StreamedSourceTest.cpp
  TrueTimesTest.cpp)
foreach(family containers images instruments recordings table)
  add_subdirectory(${family})
endforeach()
if(UNIX)
  target_sources(io-tests PRIVATE FileFaultTest.cpp)
endif()

# A sanitizer reserves far more address space than this.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CXX_FLAGS MATCHES sanitize)
  add_test(NAME AbsurdHeaders.AreRefusedUnderOneGiB
    COMMAND sh -c "ulimit -v 1048576 && exec \"$0\" --gtest_filter=*Absurd*" $<TARGET_FILE:io-tests>)
endif()
