#pragma once

#include "documents/Lesson.h"

#include <QStringList>

class QWidget;

namespace fftx {

class Workspace;

/// The page in front, and its name as a step has it.
struct FrontPage {
    const QWidget* widget = nullptr;
    std::string name;
};

struct CapturedStep {
    LessonStep step;
    /// A sentence for each thing in the view, or in the step, that could not be kept.
    QStringList losses;
};

/// `base` with the window's settings, page, zoom and pin in place of its own. Throws for live input and custom code.
CapturedStep stepFromView(Workspace& workspace, const FrontPage& page, const LessonStep& base);

/// Whether the control can be used on these settings, and starts on one of its own values.
bool fitsSettings(const LessonControl& control, const Settings& settings);

/// A pin that differs from its step in nothing stands for "as it was", so the first control must leave it behind.
void holdPinAgainstControls(LessonStep& step);

} // namespace fftx
