# Stand-ins for a faulty system, which the tests have the program load.
foreach(fault CrashingDriver EmptyDriver Shortages SkippingDriver)
  add_library(${fault} MODULE ${fault}.cpp)
  set_target_properties(${fault} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  # They are loaded into programs without a sanitizer's runtime too, such as the linker that PoCL starts.
  target_compile_options(${fault} PRIVATE -fno-sanitize=all)
  target_link_options(${fault} PRIVATE -fno-sanitize=all)
  target_link_libraries(${fault} PRIVATE ${CMAKE_DL_LIBS})
  add_dependencies(app-tests ${fault})
endforeach()

target_sources(app-tests PRIVATE
  BadDriverTest.cpp
  FaultFixture.cpp
  RemoteTest.cpp
  SpeedReportTest.cpp
  SshServer.cpp
  SystemFaultsTest.cpp
  WireTest.cpp
  WorkerFaultsTest.cpp
  WorkerFoldTest.cpp
  ../fold/FoldCases.cpp)
