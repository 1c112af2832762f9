target_sources(fftx_engine PRIVATE
  Frame.cpp
  FrameCache.cpp
  SectionLine.cpp)
