target_sources(ui-tests PRIVATE
  CurveTablesTest.cpp
  ExportTest.cpp
  FigureTest.cpp
  LabelsTest.cpp
  LegibilityTest.cpp
  OpticsPlotsTest.cpp
  PlotCommandsTest.cpp
  PlotGridTest.cpp
  ReadingsTest.cpp
  ShownGapsTest.cpp
  ShownLevelsTest.cpp
  ShownOriginTest.cpp
  SignalToolsTest.cpp)
