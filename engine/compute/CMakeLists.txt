target_sources(fftx_engine PRIVATE
  Compute.cpp
  GuardedAllocator.cpp
  Remap.cpp
  PinnedTransfer.cpp
  Staging.cpp
  host/HostCompute.cpp
  host/HostRemap.cpp
  opencl/ClCompute.cpp
  opencl/ClDevices.cpp
  opencl/ClFrame.cpp
  opencl/ClRemap.cpp
  opencl/ClSource.cpp
  opencl/ClStatus.cpp
  opencl/DeviceMerit.cpp
  opencl/DriverCures.cpp
  opencl/PinnedPool.cpp)
fftx_embed(fftx_engine opencl/Frame.cl)
fftx_embed(fftx_engine opencl/Remap.cl)
target_link_libraries(fftx_engine PUBLIC OpenCL::OpenCL)
target_compile_definitions(fftx_engine PRIVATE CL_TARGET_OPENCL_VERSION=120)
