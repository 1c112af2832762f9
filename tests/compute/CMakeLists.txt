find_package(OpenCL REQUIRED)

add_library(strict-driver SHARED StrictDriver.cpp)
fftx_configure(strict-driver)
set_target_properties(strict-driver PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
target_compile_definitions(strict-driver PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_include_directories(strict-driver SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_link_libraries(strict-driver PRIVATE ${CMAKE_DL_LIBS})

target_sources(engine-tests PRIVATE
  DeviceChoiceTest.cpp
  DeviceFrameTest.cpp
  GuardsTest.cpp
  PinnedTransferTest.cpp
  SmallDeviceTest.cpp
  StrictDriverTest.cpp)
target_link_libraries(engine-tests PRIVATE strict-driver)
