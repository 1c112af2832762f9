target_sources(engine-tests PRIVATE
  GeneratorValuesTest.cpp
  PeriodicPartTest.cpp
  WindowsTest.cpp)
