target_sources(fftx_ui PRIVATE
  BuiltInLessons.cpp
  LessonBar.cpp
  LessonPlayer.cpp)
