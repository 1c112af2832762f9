target_sources(fftx_ui PRIVATE
  AutomaticExcerpt.cpp
  Delay.cpp
  Edits.cpp
  HeapTrimmer.cpp
  JobRunner.cpp
  JobRunnerDevice.cpp
  Lane.cpp
  Notices.cpp
  Pin.cpp
  Preferences.cpp
  SettingsStore.cpp
  WorkerLane.cpp
  Workspace.cpp)
