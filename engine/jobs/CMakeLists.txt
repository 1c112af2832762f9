target_sources(fftx_steering PRIVATE
  Counts.cpp
  EditedBins.cpp
  FilterJob.cpp
  Generation.cpp
  Job.cpp
  PeriodicPart.cpp
  PhaseOrigins.cpp
  Preparation.cpp)
