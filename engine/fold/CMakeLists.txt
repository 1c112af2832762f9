target_sources(fftx_engine PRIVATE
  FoldColumns.cpp
  ClReducer.cpp
  DeviceReducer.cpp
  Feeding.cpp
  Fold.cpp
  FoldJob.cpp
  FoldPlan.cpp
  Folder.cpp
  HostReducer.cpp
  SampleBlock.cpp
  SampleSurvey.cpp
  SignalReader.cpp)
fftx_embed(fftx_engine Fold.cl)
