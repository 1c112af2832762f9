target_sources(fftx_ui PRIVATE
  ColourMaps.cpp
  FlatStyle.cpp
  Icons.cpp
  Theme.cpp)
