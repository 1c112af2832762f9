target_sources(io-tests PRIVATE)
