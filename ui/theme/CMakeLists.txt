target_sources(fftx_ui PRIVATE
  ColourMaps.cpp
  Theme.cpp)
