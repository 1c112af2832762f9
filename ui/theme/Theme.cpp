#include "theme/Theme.h"

#include "theme/ClearStyle.h"

#include <QApplication>
#include <QPalette>
#include <QToolTip>

#include <array>

namespace fftx {
namespace {

bool isDarkPalette(const QPalette& palette) {
    return palette.color(QPalette::Window).lightness() < palette.color(QPalette::WindowText).lightness();
}

} // namespace

QColor Theme::series(int index) const {
    // Neighbours differ in lightness as well as hue, for colour-blind readers and grey prints.
    static constexpr std::array<QRgb, 8> onLight{0x1f68c1, 0xe57a12, 0x0f9672, 0xc2364d,
                                                 0x7d54c4, 0x2aa9d1, 0x8f6a38, 0x687280};
    static constexpr std::array<QRgb, 8> onDark{0x62aaff, 0xffab4a, 0x3fd0a4, 0xff7385,
                                                0xb798ff, 0x7fe1f5, 0xd2b07c, 0xa8b1bd};
    return {(isDark ? onDark : onLight)[static_cast<std::size_t>(index) % onLight.size()]};
}

QPalette Theme::palette() const {
    const QColor button = isDark ? window.lighter(135) : base.darker(101);
    QPalette colours(button, window);
    for (auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        colours.setColor(role, text);
        colours.setColor(QPalette::Disabled, role, isDark ? mutedText.darker(140) : mutedText.lighter(150));
    }
    colours.setColor(QPalette::Base, base);
    colours.setColor(QPalette::Disabled, QPalette::Base, window);
    colours.setColor(QPalette::AlternateBase, window);
    colours.setColor(QPalette::Mid, border);
    colours.setColor(QPalette::PlaceholderText, mutedText);
    colours.setColor(QPalette::ToolTipBase, base);
    colours.setColor(QPalette::ToolTipText, text);
    colours.setColor(QPalette::Highlight, accent);
    colours.setColor(QPalette::Disabled, QPalette::Highlight, border);
    colours.setColor(QPalette::HighlightedText, base);
    colours.setColor(QPalette::Link, accent);
    colours.setColor(QPalette::LinkVisited, accent);
    return colours;
}

const Theme& lightTheme() {
    static const Theme theme{.isDark = false,
                             .window = QRgb{0xf2f3f5},
                             .base = QRgb{0xffffff},
                             .text = QRgb{0x1d2228},
                             .mutedText = QRgb{0x5a636e},
                             .border = QRgb{0xc5cad1},
                             .grid = QRgb{0xe7e9ed},
                             .accent = QRgb{0x1f68c1},
                             .good = QRgb{0x17783f},
                             .warning = QRgb{0x9a5f00},
                             .bad = QRgb{0xc02733}};
    return theme;
}

const Theme& darkTheme() {
    static const Theme theme{.isDark = true,
                             .window = QRgb{0x24272c},
                             .base = QRgb{0x17191d},
                             .text = QRgb{0xe4e7eb},
                             .mutedText = QRgb{0x9ea7b3},
                             .border = QRgb{0x484e57},
                             .grid = QRgb{0x2a2e35},
                             .accent = QRgb{0x62aaff},
                             .good = QRgb{0x58cf8a},
                             .warning = QRgb{0xf0b849},
                             .bad = QRgb{0xff7a82}};
    return theme;
}

const Theme& currentTheme() {
    return isDarkPalette(QGuiApplication::palette()) ? darkTheme() : lightTheme();
}

void applyTheme(ThemeChoice choice) {
    // Asked once, because afterwards the palette is ours and no longer the desktop's.
    static const bool desktopIsDark = isDarkPalette(QGuiApplication::palette());
    // The application takes the style, and keeps it.
    [[maybe_unused]] static const bool isStyled = (QApplication::setStyle(new ClearStyle), true);

    const bool dark = choice == ThemeChoice::Dark || (choice == ThemeChoice::System && desktopIsDark);
    const QPalette palette = (dark ? darkTheme() : lightTheme()).palette();
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

} // namespace fftx
