target_sources(fftx_engine PRIVATE
  Accuracy.cpp
  CloseTones.cpp
  ContinuousSpectrum.cpp
  Frame.cpp
  FrameCache.cpp
  HalfBinCurve.cpp
  LeastSquares.cpp
  Levels.cpp
  PeakBins.cpp
  PeakShape.cpp
  PeakWindow.cpp
  Peaks.cpp
  Profiles.cpp
  SectionLine.cpp
  Transients.cpp
  UnitNames.cpp
  Units.cpp)
