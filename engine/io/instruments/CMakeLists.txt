target_sources(fftx_io PRIVATE)
