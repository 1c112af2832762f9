fftx_add_tests(app-tests <nlohmann/json.hpp> <QtCore/QtCore>)
add_dependencies(app-tests fft-explorer)
target_link_libraries(app-tests PRIVATE Qt6::Gui PkgConfig::FormatLibraries $<TARGET_NAME_IF_EXISTS:fftx_bench>
  $<TARGET_NAME_IF_EXISTS:fftx_worker> $<TARGET_NAME_IF_EXISTS:fftx_io>)
target_sources(app-tests PRIVATE
  ../support/CoreMain.cpp
  ../support/Program.cpp)
target_sources(app-tests PRIVATE
  ../support/Oracle.cpp
  EmittedProgramsTest.cpp
  FilteredIqTest.cpp
  HugeFilesTest.cpp
  LongSpectrumTest.cpp
  GapsCommandTest.cpp
  MeasureCommandTest.cpp
  OutputsTest.cpp
  ReadingCommandTest.cpp
  SelfTestCommandTest.cpp
  TransformCommandTest.cpp
  TuningCommandTest.cpp)
target_sources(app-tests PRIVATE FilterCommandTest.cpp FilterResultTest.cpp LongSignalTest.cpp StandardInputTest.cpp)
if(FFTX_INSTALL)
  target_compile_definitions(app-tests PRIVATE
    FFTX_CONSUMER_COMPILER="${CMAKE_CXX_COMPILER}" FFTX_CONSUMER_FLAGS="${CMAKE_CXX_FLAGS}")
endif()
