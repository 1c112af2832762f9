target_sources(fftx_engine PRIVATE
  Arrangement.cpp
  ChirpZ.cpp
  FftwTiming.cpp
  Hermitian.cpp
  Keys.cpp
  LaunchTiming.cpp
  Noise.cpp
  PassFitting.cpp
  Planes.cpp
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
  Trial.cpp
  Tuning.cpp
  Verdicts.cpp)
set_source_files_properties(Verdicts.cpp TARGET_DIRECTORY fftx_engine
  PROPERTIES COMPILE_DEFINITIONS FFTX_VERSION="${PROJECT_VERSION}")
