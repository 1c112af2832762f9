add_library(fftx_sittings STATIC SittingFiles.cpp)
fftx_configure(fftx_sittings)
fftx_limit_optimisation(fftx_sittings 1)
target_link_libraries(fftx_sittings PUBLIC fftx_bench fftx_io)
