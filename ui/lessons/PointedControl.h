#pragma once

#include "documents/Lesson.h"

class QWidget;

namespace fftx {

/// The control of the side bar that a widget is, or is a part of; null for none.
QWidget* settingControlAt(QWidget* widget);

struct PointedControl {
    LessonControl control;
    /// Those given, with the number on show spelt out if they left it to a default.
    Settings settings;
};

/// Finds what one of those controls does by trying it on a copy of the settings, so any that a SettingsForm makes can
/// be pointed at. Throws an Error that says why a lesson cannot have it.
PointedControl lessonControlFor(const QWidget& control, const Settings& settings);

} // namespace fftx
