target_sources(fftx_steering PRIVATE
  Assignment.cpp
  ComputedResult.cpp
  Fallback.cpp
  FilterOperands.cpp
  FilterSession.cpp
  FilterStages.cpp
  FoldCalls.cpp
  FoldSession.cpp
  Hardware.cpp
  LocalPipeline.cpp
  Measuring.cpp
  Overview.cpp
  Pipeline.cpp
  RaceLaps.cpp
  SegmentLevels.cpp
  StreamedFilter.cpp)
