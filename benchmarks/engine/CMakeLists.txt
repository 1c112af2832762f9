add_executable(engine-benchmark
  FrameSpeed.cpp
  LibraryCalls.cpp
  LibraryOverhead.cpp
  RawClFft.cpp
  RawVkFft.cpp
  RepackCost.cpp
  SplitModel.cpp
  main.cpp)
fftx_configure(engine-benchmark)
target_include_directories(engine-benchmark SYSTEM PRIVATE ${VKFFT_INCLUDE_DIR})
target_link_libraries(engine-benchmark PRIVATE fftx_bench PkgConfig::CLFFT)
# VkFFT's code only prints kernels, and optimising it takes minutes.
set_source_files_properties(RawVkFft.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
  COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
