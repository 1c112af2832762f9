add_executable(fft-explorer
  BenchCommand.cpp
  BenchCompareCommand.cpp
  BenchReport.cpp
  ChosenArray.cpp
  CommandFiles.cpp
  CommandLine.cpp
  Commands.cpp
  Console.cpp
  FigureOptions.cpp
  FilterCommand.cpp
  ConvertCommand.cpp
  Interruption.cpp
  InfoCommand.cpp
  LessonCommand.cpp
  LongWork.cpp
  DevicesCommand.cpp
  SelfTestCommand.cpp
  EachSource.cpp
  EmitProgram.cpp
  PlotCommand.cpp
  SpectrumCommand.cpp
  SpectrumReport.cpp
  SpectrumSummary.cpp
  TransformCommand.cpp
  UntimedPipelines.cpp
  ProjectOptions.cpp
  WindowCommand.cpp
  main.cpp)
fftx_configure(fft-explorer <nlohmann/json.hpp> <QtCore/QtCore>)
fftx_limit_optimisation(fft-explorer 1)
target_link_libraries(fft-explorer PRIVATE fftx_internal CLI11::CLI11 Qt6::Widgets)
foreach(library fftx_ui fftx_bench fftx_worker fftx_io)
  target_link_libraries(fft-explorer PRIVATE $<TARGET_NAME_IF_EXISTS:${library}>)
endforeach()

add_subdirectory(sound)
