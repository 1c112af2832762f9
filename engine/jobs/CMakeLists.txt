target_sources(fftx_steering PRIVATE
  Counts.cpp
  FilterJob.cpp
  Generation.cpp
  Job.cpp
  Preparation.cpp)
