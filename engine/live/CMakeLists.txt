add_library(fftx_live STATIC
  AudioInputs.cpp
  ByteRing.cpp
  FileOrigins.cpp
  Following.cpp
  Freeze.cpp
  HeldMaximum.cpp
  LiveAnalysis.cpp
  LiveFormat.cpp
  LiveInput.cpp
  LiveRun.cpp
  RunningFold.cpp
  WaveHeader.cpp)
fftx_configure(fftx_live)
fftx_limit_optimisation(fftx_live 2)
target_link_libraries(fftx_live PUBLIC fftx_io)
