target_sources(io-tests PRIVATE
  ForeignFormatsTest.cpp
  RecordingTest.cpp)
