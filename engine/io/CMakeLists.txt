find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED)
pkg_check_modules(FormatLibraries REQUIRED IMPORTED_TARGET GLOBAL cfitsio hdf5 libzip matio sndfile)

add_library(fftx_io STATIC
  AudioFormat.cpp
  BmpFormat.cpp
  Calibration.cpp
  Channels.cpp
  CopyAsCommand.cpp
  CopyAsMethods.cpp
  CopyAsScript.cpp
  Document.cpp
  Excerpts.cpp
  FigureProject.cpp
  FileFormat.cpp
  FileFormats.cpp
  Fingerprint.cpp
  FitsFormat.cpp
  FilterFiles.cpp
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
  Hdf5File.cpp
  Hdf5Format.cpp
  Hdf5Source.cpp
  InputFile.cpp
  JpegFormat.cpp
  Lesson.cpp
  Load.cpp
  LoadingRoom.cpp
  Mat73Format.cpp
  MatFormat.cpp
  MrcFormat.cpp
  NpyFormat.cpp
  NpyHeader.cpp
  NpzFormat.cpp
  OutputChecks.cpp
  Pictures.cpp
  PinnedResult.cpp
  PngFormat.cpp
  Project.cpp
  RawFormat.cpp
  RawSource.cpp
  ResultPicture.cpp
  ResultTable.cpp
  Save.cpp
  SavePictures.cpp
  SaveTable.cpp
  SigmfFormat.cpp
  SpectrumTable.cpp
  table/Body.cpp
  table/Cells.cpp
  table/Clock.cpp
  table/ColumnNames.cpp
  table/Dates.cpp
  table/Dialect.cpp
  table/Header.cpp
  table/InstrumentSettings.cpp
  table/Records.cpp
  table/TableFormat.cpp
  table/TimeAxis.cpp
  table/TimeColumn.cpp
  table/TimeSteps.cpp
  SaveSound.cpp
  TiffFile.cpp
  TiffFormat.cpp
  TiffPage.cpp
  TiffStack.cpp
  Units.cpp)
fftx_configure(fftx_io <QtCore/QtCore> <nlohmann/json.hpp>)
target_link_libraries(fftx_io PUBLIC fftx_internal Qt6::Gui
  PRIVATE JPEG::JPEG PNG::PNG TIFF::TIFF PkgConfig::FormatLibraries)
