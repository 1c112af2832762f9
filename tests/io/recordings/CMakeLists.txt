target_sources(io-tests PRIVATE
  RecordingTest.cpp)
