target_sources(fftx_engine PRIVATE
  AlarmClock.cpp
  Array.cpp
  DTypes.cpp
  Dataset.cpp
  HostBlocks.cpp
  Layouts.cpp
  Lengths.cpp
  Memory.cpp
  Names.cpp
  Parallel.cpp
  Spec.cpp
  Text.cpp)
