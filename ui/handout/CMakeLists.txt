target_sources(fftx_ui PRIVATE
  ControlStops.cpp
  Handout.cpp
  HandoutDialog.cpp
  HeldRanges.cpp
  HtmlHandout.cpp
  PdfHandout.cpp
  PieceStore.cpp
  StepFrames.cpp
  StepPlotter.cpp)
