target_sources(ui-tests PRIVATE FilterPageTest.cpp MissingDataTest.cpp)
