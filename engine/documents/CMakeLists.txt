target_sources(fftx_io PRIVATE
  CopyAsCommand.cpp
  CopyAsMethods.cpp
  CopyAsScript.cpp
  Document.cpp
  Draft.cpp
  FigureProject.cpp
  Fingerprint.cpp
  Lesson.cpp
  PinnedResult.cpp
  Project.cpp
  ProjectMigration.cpp
  SettingEdits.cpp)
