target_sources(engine-tests PRIVATE
  ../support/Oracle.cpp
  BackendTest.cpp
  FftwLoopsTest.cpp
  GpyfftCasesTest.cpp
  PublicReportsTest.cpp
  QueueTransformTest.cpp
  RoutesTest.cpp
  StagingTest.cpp
  TransformChecks.cpp
  TrialTest.cpp)
target_link_libraries(engine-tests PRIVATE fftx_bench)
