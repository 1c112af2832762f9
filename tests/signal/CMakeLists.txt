target_sources(engine-tests PRIVATE
  GeneratorValuesTest.cpp
  WindowsTest.cpp)
