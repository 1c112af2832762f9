if(NOT FFTX_INSTALL OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

foreach(case program find-package fetch-content)
  add_test(NAME Install.${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${PROJECT_BINARY_DIR} ${case})
  set_tests_properties(Install.${case} PROPERTIES TIMEOUT 1800)
endforeach()
# It builds the engine a second time.
set_tests_properties(Install.fetch-content PROPERTIES LABELS large)
