target_sources(engine-tests PRIVATE
  DeviceChoiceTest.cpp
  DeviceFrameTest.cpp
  GuardsTest.cpp)
