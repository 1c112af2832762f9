# A project of its own, so that only the parsers are built with libFuzzer and the sanitizers. scripts/fuzz runs it.
cmake_minimum_required(VERSION 3.25)
project(FFTExplorerFuzzer LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)

find_package(fmt REQUIRED)
find_package(muparser REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Gui)

set(engine ${PROJECT_SOURCE_DIR}/../../engine)
file(GLOB parsers CONFIGURE_DEPENDS ${engine}/core/*.cpp ${engine}/io/table/*.cpp
  ${engine}/signal/*.cpp ${engine}/pipeline/*Fields.cpp ${engine}/filter/FilterSettings.cpp)
foreach(name Channels Document FileFormat Gaps InputFile MrcFormat NpyFormat NpyHeader Project RawSource Save Units)
  list(APPEND parsers ${engine}/io/${name}.cpp)
endforeach()

add_executable(fuzzer ${parsers} FuzzMain.cpp FuzzTargets.cpp)
set_target_properties(fuzzer PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
target_include_directories(fuzzer PRIVATE ${engine} ${engine}/include)
target_link_libraries(fuzzer PRIVATE fmt::fmt muparser::muparser Qt6::Gui)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(fuzzer PRIVATE ${sanitizers} -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS)
target_link_options(fuzzer PRIVATE ${sanitizers})
