target_sources(fftx_ui PRIVATE
  ChartView.cpp
  ChartView.h
  PictureThread.cpp
  PlotBoard.cpp
  PlotBoard.h
  PlotCanvas.cpp
  PlotCanvas.h
  PlotGrid.cpp
  PlotGrid.h
  PlotMenu.cpp
  PlotSets.cpp
  Zooming.cpp)
