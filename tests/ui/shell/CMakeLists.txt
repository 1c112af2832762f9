target_sources(ui-tests PRIVATE
  CopyAsTest.cpp
  DeviceWorkTest.cpp
  DocumentsTest.cpp
  ExploringTest.cpp
  JobRunnerTest.cpp
  MemoryDiagramTest.cpp
  NextStartTest.cpp
  PinnedProjectTest.cpp
  SettingsStoreTest.cpp
  TroubleTest.cpp
  WindowTest.cpp)
