target_sources(fftx_ui PRIVATE
  Appearance.cpp
  Banner.cpp
  CodeConsent.cpp
  Documents.cpp
  Exports.cpp
  FileWatch.cpp
  FileWatch.h
  KeyList.cpp
  MainWindow.cpp
  Menus.cpp
  Presenting.cpp
  SideBar.cpp
  Sittings.cpp
  StatusLine.cpp)
fftx_embed(fftx_ui ${PROJECT_SOURCE_DIR}/resources/icons/fft-explorer.svg)
