target_sources(fftx_ui PRIVATE
  ChartTicks.cpp
  Colouring.cpp
  Comparison.cpp
  InputPlan.cpp
  LevelPlans.cpp
  Picture.cpp
  Planner.cpp
  PlotAxis.cpp
  PlotGeometry.cpp
  Readout.cpp
  Scene.cpp
  ValueRange.cpp)
