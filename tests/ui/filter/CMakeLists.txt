target_sources(ui-tests PRIVATE FilterPageTest.cpp FilterViewTest.cpp MissingDataTest.cpp)
