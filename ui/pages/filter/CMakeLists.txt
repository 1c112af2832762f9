target_sources(fftx_ui PRIVATE
  FilterBoard.cpp
  FilterCanvas.cpp
  FilterFigure.cpp
  FilterPage.cpp
  FilterPageStrip.cpp
  FilterPanel.cpp
  FilterPanelMask.cpp
  FilterRunner.cpp
  FilterScene.cpp
  MaskCanvas.cpp
  MaskHandles.cpp
  MethodRace.cpp
  Shots.cpp)
