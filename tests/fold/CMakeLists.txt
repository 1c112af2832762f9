target_sources(engine-tests PRIVATE
  DeviceFoldTest.cpp
  FoldCases.cpp
  FoldedPeaksTest.cpp
  FolderTest.cpp)
