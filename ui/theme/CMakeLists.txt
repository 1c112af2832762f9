target_sources(fftx_ui PRIVATE
  ColourMaps.h)
