target_sources(fftx_ui PRIVATE
  DevicesPage.cpp
  DevicesPage.h
  RooflinePanel.cpp
  RooflinePanel.h
  SelfTestPanel.cpp
  SelfTestPanel.h)
