#include "theme/Theme.h"

#include "theme/FlatStyle.h"

#include <QApplication>
#include <QFontDatabase>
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

QColor Theme::control() const {
    return isDark ? window.lighter(132) : base;
}

QColor Theme::hairline() const {
    return isDark ? window.lighter(165) : window.darker(113);
}

QColor faded(QColor colour, double opacity) {
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

QPalette Theme::palette() const {
    QPalette colours(control(), window);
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
                             .window = QRgb{0xf4f5f7},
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
                             .window = QRgb{0x1c1f25},
                             .base = QRgb{0x111317},
                             .text = QRgb{0xe4e7eb},
                             .mutedText = QRgb{0x9ea7b3},
                             .border = QRgb{0x464d58},
                             .grid = QRgb{0x22262d},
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
    [[maybe_unused]] static const bool isStyled = (QApplication::setStyle(new FlatStyle), true);

    const bool dark = choice == ThemeChoice::Dark || (choice == ThemeChoice::System && desktopIsDark);
    const QPalette palette = (dark ? darkTheme() : lightTheme()).palette();
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

void applyTypeface() {
    QFont font = QApplication::font();
    if (font.family() == "Inter" || !QFontDatabase::hasFamily("Inter"))
        return;
    font.setFamilies({"Inter", font.family()});
    font.setHintingPreference(QFont::PreferVerticalHinting);
    QApplication::setFont(font);
}

} // namespace fftx
