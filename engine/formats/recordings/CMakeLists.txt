target_sources(fftx_io PRIVATE
  AudioFormat.cpp
  FlacLayout.cpp
  IqSigns.cpp
  KiwiBlocks.cpp
  Mp3Layout.cpp
  RadioName.cpp
  RawFormat.cpp
  SigmfFormat.cpp
  SoundFile.cpp
  SoundLayout.cpp
  SplicedFile.cpp)
