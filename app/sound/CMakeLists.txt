find_package(Qt6 6.4 REQUIRED COMPONENTS Multimedia)

add_executable(fft-explorer-sound main.cpp)
fftx_configure(fft-explorer-sound)
set_target_properties(fft-explorer-sound PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
target_link_libraries(fft-explorer-sound PRIVATE Qt6::Multimedia)
add_dependencies(fft-explorer fft-explorer-sound)
