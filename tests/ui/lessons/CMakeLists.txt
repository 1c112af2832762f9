target_sources(ui-tests PRIVATE
  FilterClaimsTest.cpp
  LessonClaims.cpp
  LessonFileTest.cpp
  LessonWindowTest.cpp
  MeasuringClaimsTest.cpp
  OpticsClaimsTest.cpp
  PropertyClaimsTest.cpp
  SamplingClaimsTest.cpp
  SpeedClaimsTest.cpp
  WorkingsClaimsTest.cpp)
