target_sources(fftx_steering PRIVATE
  Animation.cpp
  FigureFields.cpp
  FilterFields.cpp
  HostName.cpp
  JobFields.cpp
  SettingFields.cpp
  SourceFields.cpp
  ViewFields.cpp)
