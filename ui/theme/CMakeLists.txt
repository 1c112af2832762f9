target_sources(fftx_ui PRIVATE
  ClearStyle.cpp
  ColourMaps.cpp
  Theme.cpp)
