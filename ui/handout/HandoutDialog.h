#pragma once

#include "documents/Lesson.h"

class QWidget;

namespace fftx {

class Workspace;

/// Asks for a file, and then writes it in the background behind a dialog with progress and Cancel. Returns at once.
void askToSaveHandout(Workspace& workspace, const Lesson& lesson, QWidget* window);

} // namespace fftx
