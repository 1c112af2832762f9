target_sources(engine-tests PRIVATE LayersTest.cpp)
target_compile_definitions(engine-tests PRIVATE FFTX_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
