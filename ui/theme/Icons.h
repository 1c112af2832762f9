#pragma once

#include <QIcon>

namespace fftx {

enum class Icon {
    Open,
    Generate,
    Microphone,
    Undo,
    Redo,
    Pin,
    Export,
    Search,
    Lesson,
    Distortion,
    Band,
    Cursors,
    Transfer,
    Ruler,
    Rings,
    Profile,
    Rays,
    Energy,
    Spots,
    Enlarge,
    Unfold
};

/// A line drawing that takes its colour from the theme when it is painted: the accent where it is switched on.
QIcon iconOf(Icon icon);

} // namespace fftx
