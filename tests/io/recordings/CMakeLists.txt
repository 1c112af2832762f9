target_sources(io-tests PRIVATE
  ForeignFormatsTest.cpp
  IqSoundTest.cpp
  RecordingTest.cpp
  SoundLengthTest.cpp)
