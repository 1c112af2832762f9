target_sources(fftx_engine PRIVATE
  Components.cpp
  ContinuousWave.cpp
  Strokes.cpp
  Formula.cpp
  FormulaFunctions.cpp
  FormulaSteps.cpp
  GeneratorDefinition.cpp
  GeneratorText.cpp
  Generators.cpp
  Handles.cpp
  NoiseGenerator.cpp
  ShapeGenerators.cpp
  Sound.cpp
  WaveGenerators.cpp
  Windows.cpp)
target_link_libraries(fftx_engine PRIVATE PkgConfig::MUPARSER)
