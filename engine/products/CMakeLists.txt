target_sources(fftx_steering PRIVATE
  ChannelUnits.cpp
  HalfBinSpectra.cpp
  LevelKinds.cpp
  Measurement.cpp
  PartialSum.cpp
  PeakMeasurement.cpp
  Product.cpp
  ProductStore.cpp
  Reread.cpp
  SectionKinds.cpp
  ShownAxes.cpp
  ShownKinds.cpp
  SignalKinds.cpp)
