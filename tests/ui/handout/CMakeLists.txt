target_sources(ui-tests PRIVATE
  Browser.cpp
  HandoutTest.cpp)
