# It compares the engine with bare clFFT and VkFFT.
if(TARGET fftx_vkfft)
  add_subdirectory(engine)
endif()
add_subdirectory(plots)

add_executable(painting-benchmark Painting.cpp)
fftx_configure(painting-benchmark)
add_dependencies(painting-benchmark fft-explorer)
target_link_libraries(painting-benchmark PRIVATE fftx_ui)
add_subdirectory(window)
