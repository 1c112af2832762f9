add_library(fftx_engine STATIC)
add_library(FFTExplorer::engine ALIAS fftx_engine)
fftx_configure(fftx_engine)
target_compile_features(fftx_engine PUBLIC cxx_std_20)
target_sources(fftx_engine PUBLIC FILE_SET HEADERS BASE_DIRS include FILES
  include/fftexplorer/Array.h
  include/fftexplorer/Device.h
  include/fftexplorer/Error.h
  include/fftexplorer/OpenCL.h
  include/fftexplorer/Transform.h)
target_include_directories(fftx_engine PRIVATE .)
target_link_libraries(fftx_engine PRIVATE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

# The layers that only steer the numerical ones, and compile sooner with less optimisation.
add_library(fftx_steering OBJECT)
fftx_configure(fftx_steering)
fftx_limit_optimisation(fftx_steering 2)
target_include_directories(fftx_steering PRIVATE . include)
target_compile_definitions(fftx_steering PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(fftx_steering PRIVATE fmt::fmt nlohmann_json::nlohmann_json OpenCL::OpenCL)
target_sources(fftx_engine PRIVATE $<TARGET_OBJECTS:fftx_steering>)

# The engine with its private headers, for the rest of this project.
add_library(fftx_internal INTERFACE)
target_include_directories(fftx_internal INTERFACE .)
target_link_libraries(fftx_internal INTERFACE fftx_engine fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(fftx_internal INTERFACE FFTX_VERSION="${PROJECT_VERSION}")

foreach(layer core signal analysis compute backends plan filter settings jobs fold products pipeline)
  add_subdirectory(${layer})
endforeach()

# Even a quick-rebuild tree needs usable speed from the numerical code.
if(FFTX_PRECOMPILED_HEADERS)
  target_compile_options(fftx_engine PRIVATE -O2)
endif()
