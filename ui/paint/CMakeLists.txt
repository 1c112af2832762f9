target_sources(fftx_ui PRIVATE
  AnimationPages.cpp
  Annotations.cpp
  BareSpectrum.cpp
  ChartRenderer.cpp
  CurvePainter.cpp
  Figure.cpp
  FigurePage.cpp
  PlotRenderer.cpp
  ShownLevels.cpp)
