add_library(fftx_bench STATIC
  Advice.cpp
  ChartBuilder.cpp
  Charts.cpp
  Columns.cpp
  ComparisonReport.cpp
  Forecast.cpp
  PresetInfo.cpp
  Presets.cpp
  RandomShapes.cpp
  Results.cpp
  ResultsCsv.cpp
  ResultsFile.cpp
  ResultsJson.cpp
  RowMatching.cpp
  RunComparison.cpp
  SelfTest.cpp
  SelfTestCase.cpp
  Sweep.cpp
  SweepTargets.cpp
  SweepValues.cpp)
fftx_configure(fftx_bench <nlohmann/json.hpp>)
fftx_limit_optimisation(fftx_bench 1)
target_link_libraries(fftx_bench PUBLIC fftx_internal PRIVATE fftx_io Qt6::Core)
