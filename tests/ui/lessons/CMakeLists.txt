target_sources(ui-tests PRIVATE
  FilterClaimsTest.cpp
  LessonClaims.cpp
  LessonEditorTest.cpp
  LessonFileTest.cpp
  LessonKeepingTest.cpp
  LessonWindowTest.cpp
  MeasuringClaimsTest.cpp
  OpticsClaimsTest.cpp
  PropertyClaimsTest.cpp
  SamplingClaimsTest.cpp
  SpeedClaimsTest.cpp
  WorkingsClaimsTest.cpp)
