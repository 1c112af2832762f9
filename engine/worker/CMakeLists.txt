add_library(fftx_worker STATIC
  Channel.cpp
  Growth.cpp
  SharedArray.cpp
  WorkerMain.cpp
  WorkerProcess.cpp
  WorkerProxy.cpp)
fftx_configure(fftx_worker)
fftx_limit_optimisation(fftx_worker 1)
target_link_libraries(fftx_worker PUBLIC fftx_internal PRIVATE Qt6::Core Qt6::Network cereal::cereal)
