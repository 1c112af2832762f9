target_sources(fftx_ui PRIVATE
  ChartTicks.cpp
  Colouring.cpp
  Comparison.cpp
  GainPicture.cpp
  InputPlan.cpp
  LevelPlans.cpp
  PhasePlans.cpp
  Picture.cpp
  PlanParts.cpp
  PlotAxis.cpp
  PlotGeometry.cpp
  PlotPlan.cpp
  PlotPlans.cpp
  Readout.cpp
  RecordingPlans.cpp
  Scene.cpp
  ValueRange.cpp)
