target_sources(engine-tests PRIVATE
  DistortionTest.cpp
  FrameTest.cpp
  MadeSignalsTest.cpp
  MeasurementTest.cpp
  PeaksTest.cpp
  RelationsTest.cpp)
