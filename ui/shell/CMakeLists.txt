target_sources(fftx_ui PRIVATE
  Appearance.cpp
  Banner.cpp
  CodeConsent.cpp
  CommandSearch.cpp
  Documents.cpp
  ExampleCard.cpp
  Exports.cpp
  FileWatch.cpp
  FileWatch.h
  KeyList.cpp
  MainWindow.cpp
  ManualViewer.cpp
  Menus.cpp
  Presenting.cpp
  SideBar.cpp
  Sittings.cpp
  StartScreen.cpp
  StatusLine.cpp
  TopBar.cpp)
fftx_embed(fftx_ui ${PROJECT_SOURCE_DIR}/resources/icons/fft-explorer.svg)
