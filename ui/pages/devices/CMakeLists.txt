target_sources(fftx_ui PRIVATE
  DevicesPage.cpp
  DevicesPage.h
  SelfTestPanel.cpp
  SelfTestPanel.h)
