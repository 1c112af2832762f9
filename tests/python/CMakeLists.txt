# pip builds the module, in a tree of its own that takes its options from build/release.
if(NOT PROJECT_BINARY_DIR STREQUAL ${PROJECT_SOURCE_DIR}/build/release)
  return()
endif()

add_test(NAME Python.install COMMAND ${PROJECT_SOURCE_DIR}/scripts/build-python)
set_tests_properties(Python.install PROPERTIES FIXTURES_SETUP python TIMEOUT 1800)

function(fftx_add_python_test name)
  add_test(NAME Python.${name} COMMAND ${PROJECT_SOURCE_DIR}/build/python/venv/bin/python -m ${ARGN}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(Python.${name} PROPERTIES FIXTURES_REQUIRED python TIMEOUT 600)
endfunction()

fftx_add_python_test(ruff ruff check)
fftx_add_python_test(format ruff format --diff)
fftx_add_python_test(mypy mypy)
file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
  get_filename_component(name ${file} NAME_WE)
  fftx_add_python_test(${name} pytest --quiet ${file})
endforeach()
