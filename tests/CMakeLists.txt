include(GoogleTest)

# fftx_add_tests(TARGET [HEADER...]): a GoogleTest program, to which the folders below add sources.
# Suites named Large* need minutes or gigabytes; they get the label "large", which the test presets leave out.
function(fftx_add_tests target)
  add_executable(${target})
  fftx_configure(${target} <gtest/gtest.h> <gmock/gmock.h> ${ARGN})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${target} PRIVATE fftx_internal GTest::gtest GTest::gmock)
  # Tests spend their time in the code under test; optimising them only slows the build.
  fftx_limit_optimisation(${target} 0)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_FILTER "-Large*"
    PROPERTIES TIMEOUT 600 ENVIRONMENT FFT_EXPLORER_CACHE=${PROJECT_BINARY_DIR}/test-cache)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_FILTER "Large*"
    PROPERTIES LABELS large ENVIRONMENT FFT_EXPLORER_CACHE=${PROJECT_BINARY_DIR}/test-cache)
endfunction()

fftx_add_tests(engine-tests)
target_link_libraries(engine-tests PRIVATE GTest::gtest_main)

foreach(folder support core signal analysis compute plan tiled filter fold pipeline formats live app bench worker oclgrind ui python install structure)
  add_subdirectory(${folder})
endforeach()
