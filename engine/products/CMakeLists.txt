target_sources(fftx_engine PRIVATE
  ChannelUnits.cpp
  Measurement.cpp
  PartialSum.cpp
  PeakMeasurement.cpp)
