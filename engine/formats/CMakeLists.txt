add_library(fftx_io STATIC
  Calibration.cpp
  Channels.cpp
  Convert.cpp
  Excerpts.cpp
  FileBeside.cpp
  FileFormat.cpp
  FileFormats.cpp
  FilterFiles.cpp
  FilterRun.cpp
  ForeignFormats.cpp
  FrameFiles.cpp
  gaps/Bands.cpp
  gaps/Filling.cpp
  gaps/Gaps.cpp
  gaps/GridSignal.cpp
  gaps/NoiseWeight.cpp
  gaps/Periodogram.cpp
  gaps/Resampling.cpp
  gaps/Samples.cpp
  gaps/TimeGrid.cpp
  gaps/ToneModel.cpp
  gaps/ToneSearch.cpp
  gaps/ToneTrials.cpp
  Gzip.cpp
  Identity.cpp
  InputFile.cpp
  Inspection.cpp
  Load.cpp
  LoadingRoom.cpp
  MemoryFile.cpp
  NpyHeader.cpp
  Opening.cpp
  OutputChecks.cpp
  Paths.cpp
  RawSource.cpp
  Recording.cpp
  ReferenceChannel.cpp
  ResultPicture.cpp
  ResultSound.cpp
  ResultTable.cpp
  Save.cpp
  SavePictures.cpp
  SaveSound.cpp
  SaveTable.cpp
  Sensitivity.cpp
  SourceViews.cpp
  SpectrumTable.cpp
  StandardInput.cpp
  StreamedSource.cpp
  ZipArchive.cpp)
fftx_configure(fftx_io <QtCore/QtCore> <nlohmann/json.hpp>)
fftx_limit_optimisation(fftx_io 2)
target_link_libraries(fftx_io PUBLIC fftx_internal Qt6::Gui
  PRIVATE JPEG::JPEG PNG::PNG TIFF::TIFF PkgConfig::FormatLibraries)

foreach(family containers images instruments recordings table)
  add_subdirectory(${family})
endforeach()
