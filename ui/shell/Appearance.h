#pragma once

#include "state/Preferences.h"
#include "theme/Theme.h"

#include <QIcon>

namespace fftx {

/// The theme and the size of type, applied to the whole application and remembered.
class Appearance {
public:
    explicit Appearance(Preferences& preferences);

    ThemeChoice theme() const;
    void setTheme(ThemeChoice choice);

    /// Steps of about 12% from the desktop's size, for a projector or a small screen.
    int typeSteps() const;
    void setTypeSteps(int steps);
    /// For presenting; the steps then count from this size. Zero goes back to the desktop's. It is not remembered.
    void setLeastTypePixels(double pixels);

private:
    Preferences& m_preferences;
    double m_leastPixels = 0;
};

QIcon applicationIcon();

} // namespace fftx
