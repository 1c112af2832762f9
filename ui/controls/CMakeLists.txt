target_sources(fftx_ui PRIVATE
  ChoiceBox.cpp
  CodeEditor.cpp
  Dialogs.cpp
  FoldingSection.cpp
  NumberSlider.cpp
  PlainText.cpp
  QuantityField.cpp
  SegmentedChoice.cpp
  SettingsForm.cpp
  TickButton.cpp)
