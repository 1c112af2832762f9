# A project of its own, so that the readers are built with libFuzzer and the sanitizers. scripts/fuzz runs it.
cmake_minimum_required(VERSION 3.25)
project(FFTExplorerFuzzer LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)

add_compile_options(-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all -O1 -gline-tables-only
  -D_GLIBCXX_ASSERTIONS)
add_subdirectory(../.. explorer EXCLUDE_FROM_ALL)

find_package(Qt6 6.4 REQUIRED COMPONENTS Gui)
file(GLOB targets CONFIGURE_DEPENDS *Targets.cpp)
add_executable(fuzzer FuzzMain.cpp ${targets})
target_link_libraries(fuzzer PRIVATE fftx_io)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer,address,undefined)
