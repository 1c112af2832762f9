target_sources(engine-tests PRIVATE
  ChoiceTest.cpp
  KernelTest.cpp
  LayoutTest.cpp
  SplitCases.cpp
  TuningTest.cpp)
