target_sources(io-tests PRIVATE
  IqSoundTest.cpp
  RecordingTest.cpp
  SoundLengthTest.cpp)
