target_sources(engine-tests PRIVATE
  FrameTest.cpp)
