target_sources(engine-tests PRIVATE
  ConvolutionTest.cpp
  DeconvolutionTest.cpp
  EndsTest.cpp
  FilterFieldsTest.cpp
  SpectrumFilterTest.cpp
  StreamedFilterTest.cpp)
