target_sources(fftx_ui PRIVATE
  ControlStops.cpp
  Handout.cpp
  HandoutDialog.cpp
  HeldRanges.cpp
  HtmlHandout.cpp
  JobTimes.cpp
  PdfHandout.cpp
  PieceStore.cpp
  PrintedPictures.cpp
  StepFrames.cpp
  StepPlotter.cpp)
