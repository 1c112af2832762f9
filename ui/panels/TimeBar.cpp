#include "panels/TimeBar.h"

#include "controls/PlainText.h"
#include "core/Text.h"
#include "theme/Theme.h"

#include <QPainter>

namespace fftx {
namespace {

/// A compile can take a million times as long as a run, so the plan's part is cut short at this share of the bar.
constexpr double largestPlanShare = 0.25;

QString timeBarPartName(int part) {
    return std::array{TimeBar::tr("plan"), TimeBar::tr("upload"), TimeBar::tr("transform"), TimeBar::tr("download")}.at(
        part);
}

QColor timeBarPartColour(int part) {
    const Theme& theme = currentTheme();
    return std::array{theme.mutedText, theme.series(1), theme.accent, theme.series(2)}.at(part);
}

} // namespace

TimeBar::TimeBar(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Time by step"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setTiming({});
}

void TimeBar::setTiming(const std::optional<TimingReport>& timing) {
    m_milliseconds.reset();
    QStringList lines;
    if (timing) {
        m_milliseconds = {timing->planMs, timing->upload.medianMs, timing->transform.medianMs,
                          timing->download.medianMs};
        lines.append(tr("plan: %1, once").arg(toQt(formatMilliseconds(timing->planMs))));
        for (const Duration& step : {timing->upload, timing->transform, timing->download})
            lines.append(tr("%1: %2, spread %3, %4 runs")
                             .arg(timeBarPartName(static_cast<int>(lines.size())),
                                  toQt(formatMilliseconds(step.medianMs)), toQt(formatMilliseconds(step.spreadMs)))
                             .arg(step.runs));
    }
    setAccessibleDescription(lines.join('\n'));
    lines.append(tr("A plan is made once and used many times. A gap in its part means that it is drawn cut short."));
    setToolTip(plainTip(lines.join('\n')));
    update();
}

QSize TimeBar::sizeHint() const {
    return {0, 2 * fontMetrics().height()};
}

void TimeBar::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const Theme& theme = currentTheme();
    const int line = fontMetrics().height();
    const QRectF bar(0, line * 0.25, width(), line * 0.5);
    painter.fillRect(bar, theme.grid);

    if (m_milliseconds) {
        std::array<double, 4> drawn = *m_milliseconds;
        const double run = drawn[1] + drawn[2] + drawn[3];
        drawn[0] = std::min(drawn[0], run * largestPlanShare / (1 - largestPlanShare));
        double left = 0;
        for (int part = 0; part < 4 && run > 0; ++part) {
            const double partWidth = bar.width() * drawn.at(part) / (drawn[0] + run);
            painter.fillRect(QRectF(left, bar.top(), partWidth, bar.height()), timeBarPartColour(part));
            left += partWidth;
        }
        if (drawn[0] < m_milliseconds->front()) {
            const double middle = bar.width() * largestPlanShare / 2;
            painter.setRenderHint(QPainter::Antialiasing);
            painter.setPen(QPen(theme.window, 3));
            painter.drawLine(QPointF(middle - 2, bar.bottom() + 1), QPointF(middle + 2, bar.top() - 1));
        }
    }

    // Fixed columns keep the names still while the numbers change.
    std::array<double, 5> columns{};
    for (int part = 0; part < 4; ++part)
        columns.at(part + 1) =
            columns.at(part) + line + fontMetrics().horizontalAdvance(timeBarPartName(part) + " 8.88 ms");
    const double stretch = width() / columns.back();
    for (int part = 0; part < 4; ++part) {
        // FFTW has nothing to transfer.
        if (m_milliseconds && m_milliseconds->at(part) == 0)
            continue;
        QRectF area(columns.at(part) * stretch, line, (columns.at(part + 1) - columns.at(part)) * stretch, line);
        painter.fillRect(QRectF(area.left(), line * 1.3, line * 0.45, line * 0.45), timeBarPartColour(part));
        area.setLeft(area.left() + line * 0.65);
        const QString time = m_milliseconds ? ' ' + toQt(formatMilliseconds(m_milliseconds->at(part))) : QString();
        painter.setPen(theme.mutedText);
        // Where room is short, the name gives way and the number stays whole.
        const int nameWidth = static_cast<int>(area.width()) - fontMetrics().horizontalAdvance(time);
        painter.drawText(area, Qt::AlignVCenter,
                         fontMetrics().elidedText(timeBarPartName(part), Qt::ElideRight, nameWidth) + time);
    }
}

} // namespace fftx
