#pragma once

#include "documents/Project.h"

#include <QWidget>

namespace fftx {

/// Shows the custom code of a project, and asks whether it may run. `onAnswer` is not called if the user cancels.
void askForCodeConsent(QWidget* parent, const Project& project, std::function<void(bool mayRun)> onAnswer);

} // namespace fftx
