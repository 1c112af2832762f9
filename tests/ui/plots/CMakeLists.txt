target_sources(ui-tests PRIVATE
  ExportTest.cpp
  FigureTest.cpp
  PlotCommandsTest.cpp
  PlotGridTest.cpp
  ShownLevelsTest.cpp
  SignalToolsTest.cpp)
