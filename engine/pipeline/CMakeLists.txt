target_sources(fftx_engine PRIVATE
  JobFields.cpp
  Measurement.cpp
  SettingFields.cpp
  SourceFields.cpp
  ViewFields.cpp)
