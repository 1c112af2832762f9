#include "pages/explore/BinDragging.h"

#include "filter/StartingShapes.h"
#include "jobs/EditedBins.h"
#include "pages/explore/Overlays.h"
#include "scene/LevelFormat.h"

#include <QFontMetrics>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fftx {
namespace {

/// Empty if a bin of this plot is a bin of the data itself.
QString objectionToDraggingBins(const Scene& scene, const PlotPlan& plan) {
    const Job& job = scene.result.job;
    const ResolvedJob& resolved = scene.result.resolved;
    PrepareSettings apart = job.prepare;
    keepBinsApart(apart);
    if (!scene.isForward || scene.isImage() || resolved.spec.axes.size() != 1)
        return QObject::tr("Only the spectrum of a signal has bins to drag");
    if (scene.result.fold || job.data.values.isNull())
        return QObject::tr("To drag bins, read a shorter part of the file");
    if (job.data.sampling)
        return QObject::tr("Bins cannot be dragged in data with gaps or uneven times");
    if (apart != job.prepare)
        return QObject::tr("To drag bins, use no window, padding, segments or trend removal");
    if (std::ranges::count(job.data.shape(), job.data.values.size()) == 0)
        return QObject::tr("To drag bins, choose one channel or signal");
    const bool isReversed = std::ranges::any_of(job.prepare.slice, [](const Slice& slice) { return slice.step < 0; });
    if (resolved.spec.shape[scene.xAxis] != job.data.values.size() || isReversed)
        return QObject::tr("To drag bins, transform the whole signal");
    if (job.transform.hasCustomCode())
        return QObject::tr("To drag bins, remove the custom code");
    if (plan.isDifference || plan.isSum || !plan.binScale || !plan.x.bins)
        return QObject::tr("To drag bins, show the signal's own levels");
    if (plan.kind == PlotKind::Phase && scene.view.unwrapPhase)
        return QObject::tr("To drag a phase, show it wrapped");
    return {};
}

/// One bin of a plot, and how what is shown of it relates to its BinEdit.
class DraggedBin {
public:
    DraggedBin(const Scene& scene, const PlotPlan& plan, Index position)
        : m_isPhase(plan.kind == PlotKind::Phase), m_shownBin(plan.x.bins->signedBinAt(position)) {
        const ResolvedJob& job = scene.result.resolved;
        const Index length = plan.x.bins->length;
        const Section& section = scene.output.section;
        const bool isReal = !isComplex(job.source.dtype());
        m_bin = isReal ? std::abs(m_shownBin) : m_shownBin;
        m_format = levelFormatOf(scene, Shape(section.axes.size()));
        m_amplitudePerLevel = plan.binScale->amplitudeGain / plan.binScale->levels.gainAt(m_bin) *
                              (isReal && hasTwinBin(m_bin, length) ? 2 : 1);
        // The plot's phase has been turned by any roll, and may be taken about the middle.
        m_degreesShort =
            360.0 * static_cast<double>(m_shownBin * job.roll[scene.xAxis] % length) / static_cast<double>(length);
        if (plan.phaseTurn)
            m_degreesShort -= std::arg(plan.phaseTurn(section, position, 0)) * 180 / std::numbers::pi;
    }

    /// `pixel` is the difference in value that can be seen.
    void set(std::vector<BinEdit>& edits, double shown, double pixel) const {
        const auto isMine = [this](const BinEdit& edit) { return edit.bin == m_bin; };
        const auto last = std::find_if(edits.rbegin(), edits.rend(), isMine);
        BinEdit& edit = last != edits.rend() ? *last : edits.emplace_back(BinEdit{static_cast<int>(m_bin)});
        if (m_isPhase) {
            // At half a turn, rounding would decide at which edge of the plot the bin appears.
            const double degrees = std::clamp(shown, -179.9, 179.9) + m_degreesShort;
            edit.degrees = roundedTo(std::remainder(m_bin == m_shownBin ? degrees : -degrees, 360),
                                     std::abs(shown) > 179 ? std::min(pixel, 0.1) : pixel);
        } else {
            const double amplitude = amplitudeAt(shown);
            edit.amplitude = amplitude > 0 ? roundedTo(amplitude, amplitudeAt(shown + pixel) - amplitude) : 0;
        }
    }

    std::string describe(double shown) const {
        return fmt::format("bin {}: {}", m_shownBin,
                           m_isPhase ? withDecimals(std::clamp(shown, -180.0, 180.0), 0) + "°"
                                     : m_format.text(m_format.isLinear ? std::max(shown, 0.0) : shown));
    }

private:
    double amplitudeAt(double shown) const {
        const bool isPower = isPowerScale(m_format.scale);
        const double level =
            (m_format.isLinear ? std::max(shown, 0.0) : std::pow(10.0, shown / (isPower ? 10 : 20))) / m_format.factor;
        return (isPower ? std::sqrt(level) : level) * m_amplitudePerLevel;
    }

    bool m_isPhase;
    /// They differ where a negative frequency of real data is set through its twin.
    Index m_shownBin;
    Index m_bin = 0;
    LevelFormat m_format;
    double m_amplitudePerLevel = 1;
    double m_degreesShort = 0;
};

class BinDragOverlay final : public PlotOverlay {
public:
    BinDragOverlay(Workspace& workspace, PlotGrid& grid) : m_workspace(workspace), m_grid(grid) {}

    void paint(QPainter& painter, const ShownPlot& plot) const override {
        if (!isAskedOf(*plot.plan))
            return;
        const QRect area = plot.geometry.area;
        if (const QString objection = objectionTo(*plot.plan); !objection.isEmpty())
            paintOverlayLabel(painter, plot.geometry, area.topLeft() + QPointF(6, 4),
                              QFontMetrics(plotFont()).elidedText(objection, Qt::ElideRight, area.width() - 14));
        else if (m_drag && m_drag->plot.plan->kind == plot.plan->kind && !m_drag->label.isEmpty())
            paintOverlayLabel(painter, plot.geometry, m_drag->point + QPointF(12, -18), m_drag->label);
    }

    bool read(const PlotPlan& plan, const Readout& readout) override {
        m_readBin.reset();
        if (readout.layer && !readout.layer->isPinned && isAskedOf(plan))
            m_readBin = readout.x;
        return false;
    }

    std::optional<Qt::CursorShape> cursorAt(const ShownPlot& plot, QPointF point) const override {
        return positionUnder(plot, point) ? std::optional(Qt::SizeVerCursor) : std::nullopt;
    }

    void beginDrag(const ShownPlot& plot, QPointF point, Qt::KeyboardModifiers) override {
        const std::optional<Index> position = positionUnder(plot, point);
        if (!position)
            return;
        m_drag = {DraggedBin(*m_grid.scene(), *plot.plan, *position), plot, beginMovingParameter(m_workspace, m_grid)};
        // A scale that grew with the bin would carry it away from the pointer.
        Zoom zoom = m_grid.zoom();
        m_drag->holdsScale = zoom.try_emplace(plot.plan->value.zoomKey, plot.geometry.vertical).second;
        m_grid.setZoom(zoom);
    }

    void continueDrag(QPointF point) override {
        if (!m_drag)
            return;
        const PlotGeometry& plot = m_drag->plot.geometry;
        const double shown = std::clamp(plot.placeAt(point).y(), plot.vertical.low, plot.vertical.high);
        const DraggedBin bin = m_drag->bin;
        const double pixel = plot.vertical.size() / plot.area.height();
        m_drag->point = point;
        m_drag->label = plainLine(bin.describe(shown));
        m_workspace.adjust(QObject::tr("Set bin"),
                           [&](Settings& settings) { bin.set(settings.source.editedBins, shown, pixel / 2); });
    }

    void endDrag() override {
        if (const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt); drag && drag->holdsScale) {
            Zoom zoom = m_grid.zoom();
            zoom.erase(drag->plot.plan->value.zoomKey);
            m_grid.setZoom(zoom);
        }
        m_workspace.store().endAdjustment();
    }

private:
    struct Drag {
        DraggedBin bin;
        ShownPlot plot;
        MovingParameter change;
        bool holdsScale = false;
        QPointF point;
        QString label;
    };

    bool isAskedOf(const PlotPlan& plan) const {
        return m_workspace.settings().view.dragsBins && m_grid.scene() &&
               (plan.kind == PlotKind::Magnitude || plan.kind == PlotKind::Phase);
    }

    QString objectionTo(const PlotPlan& plan) const {
        if (m_workspace.live().isShown())
            return QObject::tr("To drag bins, freeze the live input");
        return objectionToDraggingBins(*m_grid.scene(), plan);
    }

    std::optional<Index> positionUnder(const ShownPlot& plot, QPointF point) const {
        const PlotAxis& x = plot.plan->x;
        // Until the next file has been read, the plots are of the previous one.
        if (!isAskedOf(*plot.plan) || !objectionTo(*plot.plan).isEmpty() ||
            m_workspace.outcome().settings.source.path != m_workspace.settings().source.path)
            return {};
        Index position = std::clamp<Index>(std::llround(x.positionAt(plot.geometry.placeAt(point).x())),
                                           x.mode == FrequencyAxis::Linear ? 0 : 1, x.length - 1);
        // Where a pixel covers many bins, the readout names the one that it shows.
        if (m_readBin && *m_readBin < x.length &&
            std::abs(plot.geometry.pointOf({x.placeOf(static_cast<double>(*m_readBin)), 0}).x() - point.x()) < 3)
            position = *m_readBin;
        return position;
    }

    Workspace& m_workspace;
    PlotGrid& m_grid;
    std::optional<Index> m_readBin;
    std::optional<Drag> m_drag;
};

} // namespace

std::unique_ptr<PlotOverlay> makeBinDragOverlay(Workspace& workspace, PlotGrid& grid) {
    return std::make_unique<BinDragOverlay>(workspace, grid);
}

void keepBinsApart(PrepareSettings& prepare) {
    if (prepare.window.kind != WindowKind::None)
        prepare.window = {};
    prepare.detrend = Detrend::None;
    if (std::exchange(prepare.segment, 0) > 0)
        prepare.overlap.reset();
    prepare.pad = {};
}

} // namespace fftx
