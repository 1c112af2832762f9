target_sources(fftx_engine PRIVATE
  FilterSettings.cpp)
