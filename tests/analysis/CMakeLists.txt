target_sources(engine-tests PRIVATE
  FrameTest.cpp
  MadeSignalsTest.cpp
  MeasurementTest.cpp
  PeaksTest.cpp)
