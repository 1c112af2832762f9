target_sources(fftx_ui PRIVATE
  DrawingOverlay.cpp
  ExplorePage.cpp
  ExplorePage.h
  HandleOverlay.cpp
  Overlays.cpp
  WaveOverlay.cpp)
