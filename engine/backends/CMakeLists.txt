pkg_check_modules(CLFFT REQUIRED IMPORTED_TARGET GLOBAL clFFT)
pkg_check_modules(FFTX_FFTW REQUIRED IMPORTED_TARGET GLOBAL fftw3 fftw3f fftw3l)
find_path(VKFFT_INCLUDE_DIR vkFFT.h REQUIRED)

target_sources(fftx_engine PRIVATE
  ClLibrary.cpp
  Library.cpp
  Registry.cpp
  clfft/ClFftLibrary.cpp
  clfft/ClFftPlan.cpp
  direct/DirectLibrary.cpp
  fftw/FftwBlockedPlan.cpp
  fftw/FftwLibrary.cpp
  fftw/FftwPlan.cpp
  vkfft/VkFftLibrary.cpp)
fftx_embed(fftx_engine direct/Direct.cl)
target_link_libraries(fftx_engine PRIVATE PkgConfig::CLFFT fftw3_threads fftw3f_threads fftw3l_threads PkgConfig::FFTX_FFTW)

# VkFFT is one huge header of code that only prints kernels, so it is compiled alone and unoptimised.
add_library(fftx_vkfft OBJECT vkfft/VkFftPlan.cpp)
fftx_configure(fftx_vkfft)
set_target_properties(fftx_vkfft PROPERTIES UNITY_BUILD OFF DISABLE_PRECOMPILE_HEADERS ON)
target_compile_options(fftx_vkfft PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
target_include_directories(fftx_vkfft PRIVATE .. ../include)
target_include_directories(fftx_vkfft SYSTEM PRIVATE ${VKFFT_INCLUDE_DIR})
target_compile_definitions(fftx_vkfft PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_sources(fftx_engine PRIVATE $<TARGET_OBJECTS:fftx_vkfft>)

option(FFTX_WITH_CUFFT "Offer cuFFT, loaded at run time, if the CUDA toolkit is found" ON)
if(FFTX_WITH_CUFFT AND UNIX)
  find_package(CUDAToolkit QUIET)
endif()
if(FFTX_WITH_CUFFT AND TARGET CUDA::cufft)
  message(STATUS "Back ends: clFFT, FFTW, VkFFT, direct DFT, cuFFT ${CUDAToolkit_VERSION}")
  target_sources(fftx_engine PRIVATE cufft/CuFftLibrary.cpp cufft/CudaCompute.cpp)
  target_include_directories(fftx_engine SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  target_compile_definitions(fftx_engine PRIVATE FFTX_CUDA_LIBRARY_DIR="${CUDAToolkit_LIBRARY_DIR}")
  target_link_libraries(fftx_engine PRIVATE ${CMAKE_DL_LIBS})
else()
  message(STATUS "Back ends: clFFT, FFTW, VkFFT, direct DFT (no cuFFT)")
endif()
