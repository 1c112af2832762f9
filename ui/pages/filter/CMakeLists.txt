target_sources(fftx_ui PRIVATE
  FilterBoard.cpp
  FilterBoard.h
  FilterPage.cpp
  FilterPage.h
  FilterPanel.cpp
  FilterPanel.h
  FilterPanelMask.cpp
  FilterPresenter.cpp
  FilterPresenter.h
  FilterSaving.cpp
  FilterScene.cpp
  MaskCanvas.cpp
  MaskHandles.cpp
  MethodRace.cpp
  MethodRace.h)
