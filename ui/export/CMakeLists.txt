target_sources(fftx_ui PRIVATE
  ExportDialog.cpp
  FigureExport.cpp
  FigurePreview.cpp
  FigureTextForm.cpp
  ProjectInFigure.cpp
  VideoFile.cpp)
