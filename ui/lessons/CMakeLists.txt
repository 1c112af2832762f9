target_sources(fftx_ui PRIVATE
  BuiltInLessons.cpp
  ControlPointer.cpp
  LessonBar.cpp
  LessonControlRow.cpp
  LessonEditor.cpp
  LessonFile.cpp
  LessonPanel.cpp
  LessonPlayer.cpp
  LessonRecovery.cpp
  LessonTextEdit.cpp
  PointedControl.cpp
  StepFromView.cpp)
