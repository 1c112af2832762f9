target_sources(ui-tests PRIVATE
  BinDraggingTest.cpp
  CurveTablesTest.cpp
  DiagramsTest.cpp
  ExportTest.cpp
  FigureTest.cpp
  LabelsTest.cpp
  LegibilityTest.cpp
  OpticsPlotsTest.cpp
  PlotCommandsTest.cpp
  PlotGridTest.cpp
  ReadingsTest.cpp
  SampleCurvesTest.cpp
  ShownGapsTest.cpp
  ShownLevelsTest.cpp
  ShownOriginTest.cpp
  SignalToolsTest.cpp
  TheoremPlotsTest.cpp)
