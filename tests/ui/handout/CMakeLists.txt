target_sources(ui-tests PRIVATE
  Browser.cpp
  HandoutPartsTest.cpp
  HandoutTest.cpp)
