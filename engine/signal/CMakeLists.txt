target_sources(fftx_engine PRIVATE
  GeneratorDefinition.cpp
  Generators.cpp
  NoiseGenerator.cpp
  ShapeGenerators.cpp
  WaveGenerators.cpp
  Windows.cpp)
