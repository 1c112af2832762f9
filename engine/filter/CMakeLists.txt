target_sources(fftx_engine PRIVATE
  ClOperators.cpp
  Convolution.cpp
  Deconvolution.cpp
  ExtendedSpectrum.cpp
  FilterSettings.cpp
  Gains.cpp
  HostOperators.cpp
  KeptShare.cpp
  Kernels.cpp
  Margins.cpp
  Mask.cpp
  MaskKernel.cpp
  PaddedSignal.cpp
  ProvenOperators.cpp
  Seams.cpp
  StartingShapes.cpp
  Strongest.cpp
  FilterTools.cpp)
fftx_embed(fftx_engine Operators.cl)
