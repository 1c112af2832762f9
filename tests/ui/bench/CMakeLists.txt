target_sources(ui-tests PRIVATE BenchPageTest.cpp)
