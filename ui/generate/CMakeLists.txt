target_sources(fftx_ui PRIVATE
  AnimationControls.cpp
  ComponentControls.cpp
  DrawingOverlay.cpp
  HandleOverlay.cpp
  Overlays.cpp
  PlayPanel.cpp
  SoundButton.cpp
  WaveOverlay.cpp)
