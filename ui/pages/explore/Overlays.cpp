#include "pages/explore/Overlays.h"

#include "theme/Theme.h"

#include <QPainter>

namespace fftx {

Shape plainlyShownShape(const Workspace& workspace, const PlotPlan& plan) {
    const Settings& settings = workspace.settings();
    const Outcome& outcome = workspace.outcome();
    if (!outcome.exists() || !settings.source.path.empty() || !outcome.settings.source.path.empty() ||
        outcome.settings.source.shape != settings.source.shape)
        return {};
    const ResolvedJob& job = outcome.result.resolved;
    const Shape& shape = outcome.result.job.data.shape();
    const bool isRolled = std::ranges::any_of(job.roll, [](Index shift) { return shift != 0; });
    const bool isPlain = job.spec.direction == Direction::Forward && job.spec.axes.size() == shape.size() &&
                         shape.size() == (plan.isImage ? 2 : 1) && job.segmentAxis < 0 &&
                         settings.prepare.slice.empty() && settings.view.plane.empty() &&
                         (plan.isSpectrum || !isRolled);
    return isPlain ? shape : Shape();
}

void paintOverlayLabel(QPainter& painter, const PlotGeometry& plot, QPointF corner, const QString& text) {
    painter.setFont(plotFont());
    QRectF box(corner, QSizeF(QFontMetrics(plotFont()).horizontalAdvance(text) + 8, plotLineHeight));
    box.moveLeft(std::max<double>(plot.area.left(), std::min(box.left(), plot.area.right() - box.width())));
    box.moveTop(std::max<double>(plot.area.top(), std::min(box.top(), plot.area.bottom() - box.height())));
    QColor backing = currentTheme().base;
    backing.setAlphaF(0.88F);
    painter.fillRect(box, backing);
    painter.setPen(currentTheme().text);
    painter.drawText(box, Qt::AlignCenter, text);
}

} // namespace fftx
