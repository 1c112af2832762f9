if(NOT FFTX_INSTALL OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

foreach(case program find-package fetch-content pip-folder pip-wheel pip-git)
  add_test(NAME Install.${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${PROJECT_BINARY_DIR} ${case})
  # A program that links a sanitized engine needs the same compiler and flags.
  set_tests_properties(Install.${case} PROPERTIES TIMEOUT 1800
                       ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")
endforeach()
# They build the engine again.
set_tests_properties(Install.fetch-content Install.pip-folder Install.pip-wheel Install.pip-git
                     PROPERTIES LABELS large)

foreach(case missing-libraries other-packaging without-apt derivative)
  add_test(NAME Dependencies.${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/dependencies ${case})
endforeach()
