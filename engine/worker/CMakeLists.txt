# Generated data is made again on the other host, and nothing on the wire describes itself, so both ends must come from
# the same sources.
file(GLOB_RECURSE engineSources CONFIGURE_DEPENDS ../*.h ../*.cpp ../*.cl)
add_custom_command(OUTPUT BuildStamp.cpp
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=BuildStamp.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/BuildStamp.cmake
  DEPENDS BuildStamp.cmake ${engineSources})

add_library(fftx_worker STATIC
  ${CMAKE_CURRENT_BINARY_DIR}/BuildStamp.cpp
  Growth.cpp
  HeldArrays.cpp
  Message.cpp
  Parcel.cpp
  Quantiser.cpp
  ReplyChecks.cpp
  Ssh.cpp
  System.cpp
  WorkerFolds.cpp
  WorkerLink.cpp
  WorkerMain.cpp
  WorkerProcess.cpp
  WorkerProxy.cpp)
fftx_configure(fftx_worker)
fftx_limit_optimisation(fftx_worker 1)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/BuildStamp.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(fftx_worker PUBLIC fftx_internal PRIVATE fftx_io Qt6::Core)
