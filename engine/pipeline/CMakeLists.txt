target_sources(fftx_engine PRIVATE
  Animation.cpp
  Assignment.cpp
  FilterFields.cpp
  Hardware.cpp
  Job.cpp
  JobFields.cpp
  Measurement.cpp
  LocalPipeline.cpp
  PartialSum.cpp
  Preparation.cpp
  Results.cpp
  SettingFields.cpp
  SourceFields.cpp
  ViewFields.cpp)
