fftx_add_tests(ui-tests <QtWidgets/QtWidgets> <QtTest/QTest>)
add_dependencies(ui-tests fft-explorer)
target_link_libraries(ui-tests PRIVATE fftx_ui Qt6::Test)
target_sources(ui-tests PRIVATE
  ../support/Program.cpp
  ../support/WidgetMain.cpp)

add_subdirectory(filter)
add_subdirectory(bench)
add_subdirectory(compare)
add_subdirectory(handout)
add_subdirectory(lessons)
add_subdirectory(plots)
add_subdirectory(shell)
