target_sources(app-tests PRIVATE
  BenchCommandTest.cpp
  FakeDevice.cpp
  PresetsTest.cpp
  ResultsFileTest.cpp
  RunComparisonTest.cpp
  SweepTest.cpp)
configure_file(version-1.json version-1.json COPYONLY)
