#include "shell/Appearance.h"

#include <QApplication>
#include <QFontInfo>
#include <QPainter>
#include <QSvgRenderer>

#include <cmath>

namespace fftx {

Appearance::Appearance(Preferences& preferences) : m_preferences(preferences) {
    applyTheme(theme());
    setTypeSteps(typeSteps());
}

ThemeChoice Appearance::theme() const {
    return static_cast<ThemeChoice>(std::clamp(m_preferences.value("theme").toInt(), 0, 2));
}

void Appearance::setTheme(ThemeChoice choice) {
    m_preferences.setValue("theme", static_cast<int>(choice));
    applyTheme(choice);
}

int Appearance::typeSteps() const {
    return m_preferences.value("type-steps").toInt();
}

void Appearance::setTypeSteps(int steps) {
    static const double desktopPoints = QFontInfo(QApplication::font()).pointSizeF();
    static const double desktopPixels = QFontInfo(QApplication::font()).pixelSize();
    steps = std::clamp(steps, -2, 6);
    if (steps != typeSteps())
        m_preferences.setValue("type-steps", steps);
    QFont font = QApplication::font();
    font.setPointSizeF(desktopPoints * std::max(1.0, m_leastPixels / desktopPixels) * std::pow(1.125, steps));
    if (font != QApplication::font())
        QApplication::setFont(font);
}

void Appearance::setLeastTypePixels(double pixels) {
    m_leastPixels = pixels;
    setTypeSteps(typeSteps());
}

QIcon applicationIcon() {
    QSvgRenderer drawing(QByteArray(
#include "fft-explorer.svg.inc"
        ));
    QPixmap pixmap(128, 128);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    drawing.render(&painter);
    painter.end();
    return {pixmap};
}

} // namespace fftx
