target_sources(fftx_plots PRIVATE
  AnimationPages.cpp
  Annotations.cpp
  BareSpectrum.cpp
  ChartRenderer.cpp
  CurveArtist.cpp
  CurvePainter.cpp
  DiagramPainter.cpp
  Figure.cpp
  FigureDressing.cpp
  FigurePage.cpp
  PlotLabels.cpp
  PlotRenderer.cpp
  QuickStrokes.cpp
  Rays.cpp
  ShownLevels.cpp)
