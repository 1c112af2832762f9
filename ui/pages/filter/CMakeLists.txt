target_sources(fftx_ui PRIVATE
  FilterBoard.cpp
  FilterBoard.h
  FilterPage.cpp
  FilterPage.h
  FilterPanel.cpp
  FilterPanel.h
  FilterPresenter.cpp
  FilterPresenter.h
  FilterSaving.cpp
  FilterScene.cpp
  MaskCanvas.cpp
  MaskHandles.cpp
  MaskRows.cpp
  MethodRace.cpp
  MethodRace.h)
