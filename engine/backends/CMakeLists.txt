target_sources(fftx_engine PRIVATE
  BuildWatch.cpp
  Candidate.cpp
  Chirp.cpp
  ClLibrary.cpp
  DiskCache.cpp
  Launch.cpp
  LaunchWatch.cpp
  Library.cpp
  Registry.cpp
  clfft/ClFftLibrary.cpp
  clfft/ClFftLimits.cpp
  clfft/ClFftPlan.cpp
  direct/DirectLibrary.cpp
  fftw/FftwBlockedPlan.cpp
  fftw/FftwLibrary.cpp
  fftw/FftwLoops.cpp
  fftw/FftwPlan.cpp
  tiled/Accesses.cpp
  tiled/Arithmetic.cpp
  tiled/Binaries.cpp
  tiled/Butterfly.cpp
  tiled/Cost.cpp
  tiled/Crossing.cpp
  tiled/Exchange.cpp
  tiled/Indexing.cpp
  tiled/KernelSource.cpp
  tiled/ShapeChoice.cpp
  tiled/Split.cpp
  tiled/SplitChoice.cpp
  tiled/Suitability.cpp
  tiled/Tables.cpp
  tiled/Tile.cpp
  tiled/TiledLibrary.cpp
  tiled/TiledPlan.cpp)
fftx_embed(fftx_engine direct/Direct.cl)
target_link_libraries(fftx_engine PRIVATE PkgConfig::CLFFT fftw3_threads fftw3f_threads fftw3l_threads PkgConfig::FFTX_FFTW
  ${CMAKE_DL_LIBS})
set(backends clFFT FFTW tiled "direct DFT")

if(FFTX_WITH_VKFFT AND VKFFT_INCLUDE_DIR)
  list(APPEND backends VkFFT)
  # VkFFT is one huge header of code that only prints kernels, so it is compiled alone and unoptimised.
  add_library(fftx_vkfft OBJECT vkfft/VkFftLibrary.cpp vkfft/VkFftPlan.cpp)
  fftx_configure(fftx_vkfft)
  set_target_properties(fftx_vkfft PROPERTIES UNITY_BUILD OFF DISABLE_PRECOMPILE_HEADERS ON)
  target_compile_options(fftx_vkfft PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  target_include_directories(fftx_vkfft PRIVATE .. ../include)
  target_include_directories(fftx_vkfft SYSTEM PRIVATE ${VKFFT_INCLUDE_DIR})
  target_compile_definitions(fftx_vkfft PRIVATE CL_TARGET_OPENCL_VERSION=120)
  target_link_libraries(fftx_vkfft PRIVATE fmt::fmt OpenCL::OpenCL)
  target_sources(fftx_engine PRIVATE $<TARGET_OBJECTS:fftx_vkfft>)
  # Its header has no version macro, so one of its constants tells whether it needs vkfft/ButterflyDetour.h.
  file(STRINGS ${VKFFT_INCLUDE_DIR}/vkFFT.h winograd_constant REGEX "2[.]87102225339285" LIMIT_COUNT 1)
  if(winograd_constant)
    target_compile_definitions(fftx_vkfft PRIVATE FFTX_VKFFT_HAS_WINOGRAD)
    target_sources(fftx_vkfft PRIVATE vkfft/Butterfly.cpp)
  endif()
endif()
set_source_files_properties(Registry.cpp TARGET_DIRECTORY fftx_engine
  PROPERTIES COMPILE_DEFINITIONS FFTX_HAS_VKFFT=$<TARGET_EXISTS:fftx_vkfft>)

if(FFTX_WITH_CUFFT AND TARGET CUDA::cufft)
  list(APPEND backends "cuFFT ${CUDAToolkit_VERSION}")
  target_sources(fftx_engine PRIVATE cufft/CuFftLibrary.cpp cufft/CudaCompute.cpp cufft/CudaCopy.cpp)
  fftx_embed(fftx_engine cufft/Copy.ptx)
  target_include_directories(fftx_engine SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  target_compile_definitions(fftx_engine PRIVATE FFTX_CUDA_LIBRARY_DIR="${CUDAToolkit_LIBRARY_DIR}")
endif()

list(JOIN backends ", " backends)
message(STATUS "Back ends: ${backends}")
