target_sources(ui-tests PRIVATE
  ExportTest.cpp
  FigureTest.cpp
  LegibilityTest.cpp
  PlotCommandsTest.cpp
  PlotGridTest.cpp
  ShownGapsTest.cpp
  ShownLevelsTest.cpp
  ShownOriginTest.cpp
  SignalToolsTest.cpp)
