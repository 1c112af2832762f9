target_sources(engine-tests PRIVATE
  CustomCodeTest.cpp
  HonestNumbersTest.cpp
  PreparationTest.cpp
  ProductsTest.cpp)
