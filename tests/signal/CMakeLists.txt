target_sources(engine-tests PRIVATE
  FormulaTest.cpp
  GeneratorValuesTest.cpp
  PeriodicPartTest.cpp
  WindowsTest.cpp)
target_link_libraries(engine-tests PRIVATE PkgConfig::MUPARSER)
