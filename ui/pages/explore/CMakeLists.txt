target_sources(fftx_ui PRIVATE
  BinDragging.cpp
  DrawingOverlay.cpp
  ExplorePage.cpp
  ExplorePage.h
  FindingsPanel.cpp
  FindingsTable.cpp
  HandleOverlay.cpp
  MeasureTools.cpp
  Overlays.cpp
  PhasorOverlays.cpp
  ScaleBarTool.cpp
  SpectrumMarkers.cpp
  WaveOverlay.cpp
  WorkingOverlays.cpp)
