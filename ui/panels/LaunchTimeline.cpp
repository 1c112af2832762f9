#include "panels/LaunchTimeline.h"

#include "controls/PlainText.h"
#include "core/Text.h"
#include "pipeline/DiagnosisTexts.h"
#include "theme/Theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>

namespace fftx {
namespace {

/// Kernels that compute the transform have its colour in the time bar; those that only move data share another.
QColor launchColour(LaunchRole role, const Theme& theme) {
    return role == LaunchRole::Transform ? theme.accent : theme.series(role == LaunchRole::Helper ? 4 : 3);
}

QString launchTip(const Launch& launch, const Diagnosis& diagnosis) {
    QStringList lines{LaunchTimeline::tr("%1: %2% of the kernels' time")
                          .arg(toQt(launchTitle(launch)))
                          .arg(launch.ms > 0 ? 100 * launch.ms / diagnosis.launchesMs : 0, 0, 'f', 0),
                      toQt(launch.step)};
    if (!launch.globalSize.empty())
        lines.append(LaunchTimeline::tr("Global size %1, local size %2")
                         .arg(toQt(formatShape(launch.globalSize)), launch.localSize.empty()
                                                                        ? LaunchTimeline::tr("chosen by the driver")
                                                                        : toQt(formatShape(launch.localSize))));
    if (launch.role == LaunchRole::Transpose || launch.role == LaunchRole::Copy)
        lines.append(LaunchTimeline::tr("It moves data, and does no butterflies."));
    if (launch.role == LaunchRole::Helper)
        lines.append(LaunchTimeline::tr("A helper of the route, not the library's own."));
    return lines.join('\n');
}

} // namespace

LaunchTimeline::LaunchTimeline(QWidget* parent) : QWidget(parent) {
    setObjectName("launch-timeline");
    setAccessibleName(tr("Launches in one transform"));
}

void LaunchTimeline::setDiagnosis(const std::optional<Diagnosis>& diagnosis) {
    m_rows.clear();
    if (diagnosis && diagnosis->launchCount > 0 && diagnosis->totalMs() > 0)
        addRows(*diagnosis);
    QStringList lines;
    for (const Row& row : m_rows)
        lines.append(QString("%1, %2, %3").arg(row.title, row.detail, toQt(formatMilliseconds(row.ms))));
    setAccessibleDescription(lines.join('\n'));
    updateGeometry();
    update();
}

void LaunchTimeline::addRows(const Diagnosis& diagnosis) {
    m_rows.push_back({tr("Transform"),
                      diagnosis.launchCount == 1 ? tr("1 launch") : tr("%1 launches").arg(diagnosis.launchCount),
                      toQt(describeLaunchSum(diagnosis)), 0, diagnosis.totalMs()});
    if (const auto& floor = diagnosis.floor)
        m_rows.push_back({.title = tr("Floor"),
                          .detail = tr("%1 over memory").arg(toQt(describePasses(*floor))),
                          .tip = tr("The fewest passes that this transform needs, each as fast as a device copy."),
                          .ms = floor->ms,
                          .isFloor = true});
    double startMs = 0;
    for (const Launch& launch : diagnosis.profile.launches) {
        // All helpers have one name, so their job says more than their size.
        const std::string detail = launch.role == LaunchRole::Helper ? launch.step : describeWorkSize(launch);
        m_rows.push_back(
            {toQt(launchTitle(launch)), toQt(detail), launchTip(launch, diagnosis), startMs, launch.ms, launch.role});
        startMs += launch.ms;
    }
    m_spanMs = std::max({startMs, diagnosis.totalMs(), diagnosis.floor.value_or(MemoryFloor()).ms});
}

int LaunchTimeline::rowHeight() const {
    // A few rows spread out, and many close up and then scroll.
    const int line = fontMetrics().height();
    return std::clamp(height() / std::max(static_cast<int>(m_rows.size()), 1), line + 1, line * 8 / 5);
}

QSize LaunchTimeline::minimumSizeHint() const {
    const int line = fontMetrics().height();
    return {0, static_cast<int>(m_rows.size()) * (line + 1)};
}

int LaunchTimeline::widestOf(QString Row::*text) const {
    int widest = 0;
    for (const Row& row : m_rows)
        widest = std::max(widest, fontMetrics().horizontalAdvance(row.*text));
    return widest + 1;
}

void LaunchTimeline::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const Theme& theme = currentTheme();
    if (m_rows.empty()) {
        painter.setPen(theme.mutedText);
        return painter.drawText(rect(), Qt::AlignCenter, tr("The launches of one transform on an OpenCL device"));
    }
    const int line = rowHeight();
    const int gap = fontMetrics().height() * 3 / 4;
    const int titleWidth = std::min(widestOf(&Row::title), width() * 28 / 100);
    const int detailWidth = std::min(widestOf(&Row::detail), width() * 56 / 100 - titleWidth);
    const int timeWidth = fontMetrics().horizontalAdvance("0.000 ms");
    const int timeLeft = titleWidth + detailWidth + 2 * gap;
    const int trackLeft = timeLeft + timeWidth + gap;
    const double trackWidth = std::max(width() - trackLeft - gap, 0);

    int top = 0;
    for (const Row& row : m_rows) {
        const auto write = [&](const QString& text, int left, int room, const QColor& colour, Qt::Alignment side) {
            painter.setPen(colour);
            painter.drawText(QRect(left, top, room, line), side | Qt::AlignVCenter,
                             fontMetrics().elidedText(text, Qt::ElideRight, room));
        };
        if (!row.role)
            painter.fillRect(QRect(0, top, width(), line), theme.window);
        write(row.title, gap / 2, titleWidth, row.role ? launchColour(*row.role, theme) : theme.text, Qt::AlignLeft);
        write(row.detail, titleWidth + gap * 3 / 2, detailWidth, theme.mutedText, Qt::AlignLeft);
        write(toQt(formatMilliseconds(row.ms)), timeLeft, timeWidth, theme.text, Qt::AlignRight);

        if (row.role)
            painter.fillRect(QRect(trackLeft, top + line / 2, static_cast<int>(trackWidth), 1), theme.grid);
        const QRectF bar(trackLeft + trackWidth * row.startMs / m_spanMs, top + line * 0.18,
                         std::max(trackWidth * row.ms / m_spanMs, 1.5), line * 0.64);
        painter.setPen(Qt::NoPen);
        painter.setBrush(row.role ? launchColour(*row.role, theme) : row.isFloor ? theme.good : theme.mutedText);
        painter.drawRoundedRect(bar, 2, 2);
        top += line;
    }
}

bool LaunchTimeline::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto row = static_cast<std::size_t>(std::max(help->pos().y(), 0) / rowHeight());
    QToolTip::showText(help->globalPos(), row < m_rows.size() ? plainTip(m_rows[row].tip) : QString(), this);
    return true;
}

} // namespace fftx
