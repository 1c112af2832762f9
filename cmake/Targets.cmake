find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND FFTX_PRECOMPILED_HEADERS)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE_PROGRAM})
elseif(CCACHE_PROGRAM)
  # With its own paths made relative, the Python module's build tree gets the engine's objects from the program's.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_BINARY_DIR} ${CCACHE_PROGRAM})
endif()

# fftx_configure(TARGET [HEADER...]): the project's warnings, and library headers worth precompiling.
function(fftx_configure target)
  if(NOT MSVC)
    # GCC 12 is wrong about std::string's operator+ and std::optional, and takes a unity build's sources for headers.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers -fno-math-errno
      "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized;-Wno-subobject-linkage>")
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${FFTX_WARNINGS_AS_ERRORS})
  if(FFTX_PRECOMPILED_HEADERS)
    target_precompile_headers(${target} PRIVATE <algorithm> <complex> <filesystem> <functional> <map> <memory> <mutex>
      <optional> <random> <span> <string> <thread> <variant> <vector> <fmt/format.h> <fmt/ranges.h> ${ARGN})
  endif()
endfunction()

# fftx_limit_optimisation(TARGET LEVEL): for code that spends its time elsewhere, and compiles sooner with -O<LEVEL>.
function(fftx_limit_optimisation target level)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:-O${level}>)
  endif()
endfunction()

# fftx_add_part(LIBRARY PART LEVEL [HEADER...]): a target for those of LIBRARY's sources that want -O<LEVEL>.
function(fftx_add_part library part level)
  add_library(${part} OBJECT)
  fftx_configure(${part} ${ARGN})
  fftx_limit_optimisation(${part} ${level})
  target_include_directories(${part} PRIVATE $<TARGET_PROPERTY:${library},INCLUDE_DIRECTORIES>)
  target_link_libraries(${part} PRIVATE $<TARGET_PROPERTY:${library},LINK_LIBRARIES>)
  target_sources(${library} PRIVATE $<TARGET_OBJECTS:${part}>)
endfunction()

# fftx_embed(TARGET FILE): makes FILE's text available as a string literal through #include "FILE.inc".
function(fftx_embed target file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  get_filename_component(name ${file} NAME)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${name}.inc CONTENT "R\"embedded(@text@)embedded\"" @ONLY)
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()
