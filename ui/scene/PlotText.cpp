#include "scene/PlotText.h"

#include <QGuiApplication>

#include <cmath>

namespace fftx {

QFont plotFont(QFont::Weight weight) {
    QFont font = QGuiApplication::font();
    font.setPixelSize(plotTypeSize);
    font.setWeight(weight);
    // Hinted widths hold at one scale only.
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

PlotType::PlotType(const QString& family) {
    using enum TextRole;
    for (const TextRole role : {Title, Heading, Label, Small, Quiet}) {
        QFont& font =
            m_fonts.emplace_back(plotFont(role == Title || role == Heading ? QFont::DemiBold : QFont::Normal));
        font.setPixelSize(plotTypeSize + (role == Title ? 2 : role == Small || role == Quiet ? -1 : 0));
        if (!family.isEmpty())
            font.setFamilies({family});
        m_metrics.emplace_back(font);
    }
}

double PlotType::width(const QString& text, TextRole role) const {
    return std::ceil(metrics(role).horizontalAdvance(text));
}

QString PlotType::elided(const QString& text, TextRole role, double room, Qt::TextElideMode mode) const {
    if (width(text, role) <= room)
        return text;
    // Kerning can make the cut text a little wider than Qt reckoned.
    const QString cut = metrics(role).elidedText(text, mode, room - 2);
    return cut.size() > 1 && width(cut, role) <= room ? cut : QString();
}

PlotText PlotType::at(QPointF corner, const QString& text, TextRole role) const {
    return {text, {corner, QSizeF(width(text, role), plotTextHeight)}, role};
}

} // namespace fftx
