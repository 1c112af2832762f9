target_sources(ui-tests PRIVATE
  ComparingTest.cpp
  FolderTest.cpp
  TraceNamesTest.cpp)
