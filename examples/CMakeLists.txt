# Each sees only the public headers, and is a test of what it prints.
function(fftx_add_example name source expected)
  add_executable(${name} ${source})
  fftx_configure(${name})
  set_target_properties(${name} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  target_link_libraries(${name} PRIVATE FFTExplorer::engine)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION ${expected} TIMEOUT 600)
endfunction()

fftx_add_example(example-batched-2d Batched2D.cpp "128 128 128 128")
fftx_add_example(example-own-queue OwnQueue.cpp "bin 0: 12, bin 1: 0\n")
