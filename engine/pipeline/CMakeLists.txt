target_sources(fftx_steering PRIVATE
  Assignment.cpp
  ComputedResult.cpp
  DeviceDemands.cpp
  DeviceFacts.cpp
  Diagnosis.cpp
  DiagnosisTexts.cpp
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
  RateKernels.cpp
  RateMeter.cpp
  Roofline.cpp
  SegmentLevels.cpp
  StreamedFilter.cpp
  TransformReport.cpp)
fftx_embed(fftx_steering RateKernels.cl)
