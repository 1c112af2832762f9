target_sources(fftx_io PRIVATE
  CopyAsClFftProgram.cpp
  CopyAsCommand.cpp
  CopyAsLibraryProgram.cpp
  CopyAsMethods.cpp
  CopyAsScript.cpp
  DataCharacter.cpp
  Document.cpp
  Draft.cpp
  Examples.cpp
  FigureProject.cpp
  Fingerprint.cpp
  GeneratorUnits.cpp
  Lesson.cpp
  LessonPin.cpp
  Pin.cpp
  PinnedResult.cpp
  ProgramParts.cpp
  Project.cpp
  ProjectMigration.cpp
  RawClFftPlan.cpp
  Readable.cpp
  ScriptParts.cpp
  SettingEdits.cpp
  SettingWords.cpp
  TraceNames.cpp)
foreach(part Check ClFftHead ClFftMain LibraryHead LibraryMain)
  fftx_embed(fftx_io programs/${part}.txt)
endforeach()
