add_library(fftx_bench STATIC
  SelfTest.cpp
  SelfTestCase.cpp)
fftx_configure(fftx_bench)
target_link_libraries(fftx_bench PUBLIC fftx_internal)
