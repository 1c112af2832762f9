target_sources(fftx_io PRIVATE
  CopyAsClFftProgram.cpp
  CopyAsCommand.cpp
  CopyAsLibraryProgram.cpp
  CopyAsMethods.cpp
  CopyAsScript.cpp
  Document.cpp
  Draft.cpp
  FigureProject.cpp
  Fingerprint.cpp
  Lesson.cpp
  PinnedResult.cpp
  ProgramParts.cpp
  Project.cpp
  ProjectMigration.cpp
  RawClFftPlan.cpp
  SettingEdits.cpp)
foreach(part Check ClFftHead ClFftMain LibraryHead LibraryMain)
  fftx_embed(fftx_io programs/${part}.txt)
endforeach()
