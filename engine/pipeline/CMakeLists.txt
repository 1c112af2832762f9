target_sources(fftx_engine PRIVATE
  Assignment.cpp
  FilterFields.cpp
  Hardware.cpp
  Job.cpp
  JobFields.cpp
  Measurement.cpp
  LocalPipeline.cpp
  Preparation.cpp
  SettingFields.cpp
  SourceFields.cpp
  ViewFields.cpp)
