target_sources(fftx_io PRIVATE
  AudioFormat.cpp
  RawFormat.cpp
  SigmfFormat.cpp)
