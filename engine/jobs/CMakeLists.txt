target_sources(fftx_engine PRIVATE
  Counts.cpp
  FilterJob.cpp
  Generation.cpp
  Job.cpp
  Preparation.cpp)
