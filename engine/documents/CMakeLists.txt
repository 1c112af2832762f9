fftx_add_part(fftx_io fftx_documents 1 <QtCore/QtCore> <nlohmann/json.hpp>)
target_sources(fftx_documents PRIVATE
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
  LessonControls.cpp
  LessonData.cpp
  LessonPin.cpp
  LessonText.cpp
  LessonWriting.cpp
  Pin.cpp
  PinnedResult.cpp
  ProgramParts.cpp
  Project.cpp
  ProjectMigration.cpp
  RawClFftPlan.cpp
  Readable.cpp
  ScriptFormula.cpp
  ScriptParts.cpp
  ScriptSignal.cpp
  SettingEdits.cpp
  SettingWords.cpp
  ShownArrays.cpp
  TraceNames.cpp)
foreach(part Check ClFftHead ClFftMain Generators LibraryHead LibraryMain)
  fftx_embed(fftx_documents programs/${part}.txt)
endforeach()
