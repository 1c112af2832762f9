target_sources(fftx_engine PRIVATE
  Assignment.cpp
  ComputedResult.cpp
  Fallback.cpp
  FilterOperands.cpp
  FilterSession.cpp
  FilterStages.cpp
  Hardware.cpp
  LocalPipeline.cpp
  StreamedFilter.cpp)
