target_sources(ui-tests PRIVATE
  ArrangementTest.cpp
  CopyAsTest.cpp
  DeviceWorkTest.cpp
  DisplacedWorkTest.cpp
  DocumentsTest.cpp
  ExploringTest.cpp
  FigurePrivacyTest.cpp
  FindingTheWayTest.cpp
  HostsTest.cpp
  JobRunnerTest.cpp
  LiveWindowTest.cpp
  LongRecordingTest.cpp
  MeasureToolsTest.cpp
  MemoryDiagramTest.cpp
  NextStartTest.cpp
  OpeningTest.cpp
  PinnedProjectTest.cpp
  PreparedPlotsTest.cpp
  RecentWorkTest.cpp
  ReleasedFilesTest.cpp
  SafeSavingTest.cpp
  SettingsStoreTest.cpp
  SpeedTest.cpp
  StripTextsTest.cpp
  TroubleTest.cpp
  WindowTest.cpp)
file(COPY ${PROJECT_SOURCE_DIR}/tests/released DESTINATION ${PROJECT_BINARY_DIR}/tests)
