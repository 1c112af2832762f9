#include "controls/PlainText.h"

#include "formats/CsvText.h"
#include "theme/Theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QTextDocument>
#include <QToolTip>

namespace fftx {
namespace {

QColor colourOfTone(Tone tone) {
    const Theme& theme = currentTheme();
    switch (tone) {
    case Tone::Muted: return theme.mutedText;
    case Tone::Good: return theme.good;
    case Tone::Warning: return theme.warning;
    case Tone::Bad: return theme.bad;
    default: return theme.text;
    }
}

} // namespace

QString plainTip(const QString& text) {
    return text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

QString withoutMnemonic(QString text) {
    return text.replace('&', "&&");
}

QString spreadsheetRow(QStringList cells) {
    // "-3.5 dB" starts like a formula, but has nothing that could call or refer to anything.
    static const QRegularExpression quantity(R"(^[-+][\d.]+(e[-+]\d+)?[^=+(|!&@"]*$)");
    static const QRegularExpression controls("\\p{Cc}");
    for (QString& cell : cells) {
        cell = cell.replace(controls, " ").simplified();
        // A quote at the start would join the cells that follow.
        if (!quantity.match(cell).hasMatch())
            cell = cell.startsWith('"') ? "'" + cell : toQt(withoutFormula(cell.toStdString()));
    }
    return cells.join('\t') + '\n';
}

void describeControl(QWidget* control, const QString& name, const QString& tip) {
    control->setAccessibleName(name);
    control->setAccessibleDescription(tip);
    control->setToolTip(plainTip(tip));
}

TextLabel::TextLabel(Tone tone, QWidget* parent) : QLabel(parent), m_tone(tone) {
    setTextFormat(Qt::PlainText);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

TextLabel* TextLabel::wrapping(Tone tone) {
    auto* label = new TextLabel(tone);
    label->setWordWrap(true);
    return label;
}

void TextLabel::setTone(Tone tone) {
    if (std::exchange(m_tone, tone) != tone)
        update();
}

void TextLabel::setEmphasis(double scale, bool isBold) {
    m_scale = scale;
    m_isBold = isBold;
    updateGeometry();
}

QFont TextLabel::shownFont() const {
    // Not through setFont(), after which the label would no longer follow the application's size of type.
    QFont shown = font();
    shown.setPointSizeF(shown.pointSizeF() * m_scale);
    if (m_isBold)
        shown.setWeight(QFont::DemiBold);
    return shown;
}

QSize TextLabel::minimumSizeHint() const {
    return {0, QFontMetrics(shownFont()).height()};
}

QSize TextLabel::sizeHint() const {
    return wordWrap() ? QLabel::sizeHint() : minimumSizeHint();
}

int TextLabel::heightForWidth(int width) const {
    if (!wordWrap() || (m_scale == 1 && !m_isBold))
        return QLabel::heightForWidth(width);
    return QFontMetrics(shownFont()).boundingRect(0, 0, width, 0, Qt::TextWordWrap, text()).height();
}

void TextLabel::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setFont(shownFont());
    painter.setPen(colourOfTone(m_tone));
    const QRect area = contentsRect();
    if (wordWrap())
        painter.drawText(area, static_cast<int>(alignment()) | Qt::TextWordWrap, text());
    else
        painter.drawText(area, alignment(), QFontMetrics(shownFont()).elidedText(text(), Qt::ElideRight, area.width()));
}

bool TextLabel::event(QEvent* event) {
    const bool isCutShort = event->type() == QEvent::ToolTip && !wordWrap() &&
                            QFontMetrics(shownFont()).horizontalAdvance(text()) > contentsRect().width();
    if (!isCutShort)
        return QLabel::event(event);
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainTip(text()) + toolTip(), this);
    return true;
}

} // namespace fftx
