target_sources(fftx_engine PRIVATE
  JobFields.cpp
  SettingFields.cpp
  SourceFields.cpp
  ViewFields.cpp)
