pybind11_add_module(_engine MODULE NO_EXTRAS
  Arrays.cpp
  Devices.cpp
  EngineCalls.cpp
  Module.cpp
  SettingCalls.cpp
  Transforms.cpp)
fftx_configure(_engine)
fftx_limit_optimisation(_engine 1)
target_link_libraries(_engine PRIVATE fftx_internal)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(_engine PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
install(TARGETS _engine DESTINATION fftexplorer)
