target_sources(fftx_engine PRIVATE
  Accuracy.cpp
  Frame.cpp
  FrameCache.cpp
  Levels.cpp
  PeakShape.cpp
  Peaks.cpp
  Profiles.cpp
  SectionLine.cpp
  Units.cpp)
