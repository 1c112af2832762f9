target_sources(fftx_engine PRIVATE
  Counts.cpp
  FilterJob.cpp
  Job.cpp
  Preparation.cpp)
