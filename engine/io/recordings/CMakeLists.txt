target_sources(fftx_io PRIVATE
  AudioFormat.cpp
  ForeignFormats.cpp
  RawFormat.cpp
  SigmfFormat.cpp)
