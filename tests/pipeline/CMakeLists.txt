target_sources(engine-tests PRIVATE
  CustomCodeTest.cpp
  DiagnosisTest.cpp
  HonestNumbersTest.cpp
  PreparationTest.cpp
  ProductsTest.cpp
  ProfileTest.cpp
  WorkingsTest.cpp)
