# find_package(FFTExplorer) defines FFTExplorer::engine. It is a static library, so its own libraries are needed too.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(nlohmann_json)
find_dependency(OpenCL)
find_dependency(PkgConfig)
find_dependency(Threads)

pkg_check_modules(CLFFT QUIET IMPORTED_TARGET clFFT)
pkg_check_modules(FFTX_FFTW QUIET IMPORTED_TARGET fftw3 fftw3f fftw3l)
pkg_check_modules(MUPARSER QUIET IMPORTED_TARGET muparser)
if(NOT (CLFFT_FOUND AND FFTX_FFTW_FOUND AND MUPARSER_FOUND))
  set(FFTExplorer_FOUND FALSE)
  set(FFTExplorer_NOT_FOUND_MESSAGE "It needs the development files of clFFT, FFTW 3 and muparser.")
  return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/FFTExplorerTargets.cmake)
