#pragma once

#include <QColor>

class QPalette;

namespace fftx {

enum class ThemeChoice { System, Light, Dark };

/// Every colour of the window and of figures. Controls are grey, so that colour means data or state.
struct Theme {
    bool isDark = false;
    QColor window;
    /// Behind plots, tables and text fields.
    QColor base;
    QColor text;
    QColor mutedText;
    QColor border;
    QColor grid;
    QColor accent;
    QColor good;
    QColor warning;
    QColor bad;

    /// The colour of a trace or bar; the colours repeat after eight.
    QColor series(int index) const;
    /// The face of a button, and the line between two areas.
    QColor control() const;
    QColor hairline() const;
    QPalette palette() const;
};

QColor faded(QColor colour, double opacity);

const Theme& lightTheme();
const Theme& darkTheme();

/// The theme that matches the application's palette. Widgets that paint with it repaint on QEvent::PaletteChange.
const Theme& currentTheme();
/// Sets the application's style and palette.
void applyTheme(ThemeChoice choice);
/// Sets the type of the window and of figures: Inter where it is installed, in the size of the desktop.
void applyTypeface();

} // namespace fftx
