# A program of its own: a process loads its OpenCL drivers once, and no other test must see the simulator.
fftx_add_tests(oclgrind-tests)
target_link_libraries(oclgrind-tests PRIVATE fftx_bench Qt6::Core)
target_sources(oclgrind-tests PRIVATE
  ../fold/FoldCases.cpp
  ../plan/TransformChecks.cpp
  ../support/Oracle.cpp
  ../tiled/SplitCases.cpp
  FaultyKernelsTest.cpp
  FilterKernelsTest.cpp
  Findings.cpp
  FoldKernelsTest.cpp
  FrameKernelsTest.cpp
  Oclgrind.cpp
  OclgrindMain.cpp
  RateKernelsTest.cpp
  RemapKernelsTest.cpp
  TransformKernelsTest.cpp)
