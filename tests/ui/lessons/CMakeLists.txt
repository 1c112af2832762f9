target_sources(ui-tests PRIVATE
  FilterClaimsTest.cpp
  LessonClaims.cpp
  LessonFileTest.cpp
  LessonWindowTest.cpp
  OpticsClaimsTest.cpp
  PropertyClaimsTest.cpp
  SpectrumClaimsTest.cpp
  SpeedClaimsTest.cpp)
