#include "controls/QuantityField.h"

#include "analysis/Units.h"
#include "theme/Theme.h"

#include <QEvent>
#include <QPainter>
#include <QRegularExpression>

namespace fftx {
namespace {

constexpr int unitMargin = 6;

/// Unset unless the two units differ only in prefix.
std::optional<double> sizeInUnit(const QString& typed, const QString& unit) {
    const ScaledUnit common = commonUnits({typed.toStdString()}, {unit.toStdString()}).front();
    return common.unit == unit.toStdString() ? std::optional(1 / common.factor) : std::nullopt;
}

} // namespace

void QuantityField::setUnit(const QString& unit) {
    if (std::exchange(m_unit, unit) != unit)
        makeRoom();
}

void QuantityField::makeRoom() {
    setTextMargins(2, 0, m_unit.isEmpty() ? 0 : fontMetrics().horizontalAdvance(m_unit) + unitMargin, 0);
    update();
}

QString QuantityField::bareText() const {
    static const QRegularExpression quantity(R"(^\s*([-+]?[\d.]++(?:[eE][-+]?\d++)?+)\s*(\S+)\s*$)");
    QStringList parts = text().trimmed().replace(u'−', u'-').split(',');
    for (QString& part : parts) {
        const QRegularExpressionMatch match = quantity.match(part);
        bool isNumber = false;
        const double number = match.captured(1).toDouble(&isNumber);
        if (!isNumber || m_unit.isEmpty())
            continue;
        const QString typed = match.captured(2);
        auto factor = sizeInUnit(typed, m_unit);
        if (!factor && typed.size() == 1)
            factor = sizeInUnit(typed + m_unit, m_unit);
        if (factor)
            part = QString::number(number * *factor, 'g', 15);
    }
    return parts.join(',');
}

void QuantityField::paintEvent(QPaintEvent* event) {
    QLineEdit::paintEvent(event);
    QPainter painter(this);
    painter.setPen(currentTheme().mutedText);
    painter.drawText(rect().adjusted(0, 0, -unitMargin, 0), Qt::AlignRight | Qt::AlignVCenter, m_unit);
}

void QuantityField::changeEvent(QEvent* event) {
    QLineEdit::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        makeRoom();
}

} // namespace fftx
