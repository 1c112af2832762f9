target_sources(fftx_engine PRIVATE
  Arrangement.cpp
  ChirpZ.cpp
  DiskCache.cpp
  FftwTiming.cpp
  Hermitian.cpp
  PassFitting.cpp
  Planner.cpp
  Program.cpp
  QueueTransform.cpp
  RecipeBuilder.cpp
  Reference.cpp
  ResidentRunner.cpp
  Runner.cpp
  StreamedRunner.cpp
  Timing.cpp
  Transform.cpp
  Tuning.cpp)
