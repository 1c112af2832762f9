target_link_libraries(io-tests PRIVATE fftx_live)
target_sources(io-tests PRIVATE
  ../support/Oracle.cpp
  LiveAnalysisTest.cpp
  LiveInputTest.cpp)
