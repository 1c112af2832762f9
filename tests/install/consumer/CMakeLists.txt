# Another project that uses the engine: an installed one, or one that it fetches from FFTX_REPOSITORY.
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES CXX)

if(FFTX_REPOSITORY)
  include(FetchContent)
  set(FFTX_BUILD_APP OFF)
  FetchContent_Declare(FFTExplorer GIT_REPOSITORY ${FFTX_REPOSITORY} GIT_TAG ${FFTX_COMMIT})
  FetchContent_MakeAvailable(FFTExplorer)
else()
  find_package(FFTExplorer 0.1 REQUIRED)
endif()

add_executable(consumer ../../../examples/Batched2D.cpp)
target_link_libraries(consumer PRIVATE FFTExplorer::engine)
