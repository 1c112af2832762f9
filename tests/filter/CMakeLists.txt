target_sources(engine-tests PRIVATE
  ConvolutionTest.cpp
  FilterFieldsTest.cpp
  SpectrumFilterTest.cpp)
