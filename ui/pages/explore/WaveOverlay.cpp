
#include "analysis/Units.h"
#include "pages/explore/Overlays.h"
#include "paint/CurvePainter.h"
#include "scene/InputPlan.h"
#include "scene/LayerColours.h"

#include <QPainter>

#include <numbers>

namespace fftx {
namespace {

/// The sinusoid that a bin stands for, before any window: amplitude * cos(2 pi (frequency . position) + phase).
struct BinWave {
    /// In cycles per sample.
    QPointF frequency;
    double amplitude = 0;
    double phase = 0;
    /// "amplitude 1 V"
    std::string level;

    double unitValueAt(QPointF position) const {
        return std::cos(2 * std::numbers::pi * QPointF::dotProduct(frequency, position) + phase);
    }
    bool operator==(const BinWave&) const = default;
};

/// The least power of two that gives a wave of this period on screen room to be seen.
double magnificationFor(double period) {
    constexpr double leastPeriod = 6;
    return std::exp2(std::max(0.0, std::ceil(std::log2(leastPeriod / period))));
}

class WaveOverlay final : public PlotOverlay {
public:
    explicit WaveOverlay(const Workspace& workspace) : m_workspace(workspace) {}

    bool read(const PlotPlan& plan, const Readout& readout) override {
        const std::optional<BinWave> before = std::exchange(m_wave, waveOf(plan, readout));
        return m_wave != before;
    }

    void paint(QPainter& painter, const ShownPlot& plot) const override {
        const PlotPlan& plan = *plot.plan;
        if (!m_wave || plan.kind != PlotKind::Input)
            return;
        // Around a selection, the plot shows more than was transformed.
        const PlotGeometry& geometry = plot.geometry;
        QRectF box = geometry.area;
        QPointF origin;
        if (plan.selection) {
            origin = plan.selection->topLeft() + QPointF(0.5, 0.5);
            const QRectF selected(geometry.pointOf(plan.selection->topLeft()),
                                  geometry.pointOf(plan.selection->bottomRight()));
            box &= plan.isImage ? selected.normalized()
                                : QRectF(selected.left(), box.top(), selected.width(), box.height());
        }
        if (box.width() < 1 || box.height() < 1)
            return;
        if (plan.isImage)
            paintPlaneWave(painter, geometry, *m_wave, box, origin);
        else
            paintSinusoid(painter, geometry, *m_wave, box, origin.x(), unusedColourOf(plan));
    }

private:
    /// On measured data, a wave that nobody asked for could pass for part of it.
    bool isWanted() const {
        const Settings& settings = m_workspace.settings();
        return settings.source.path.empty() ? !settings.view.hideWave : settings.view.showWave;
    }

    /// How far the samples on the plot lie before those that were transformed.
    QPointF unshownRoll() const {
        const Result& result = m_workspace.outcome().result;
        if (showsPreparedInput(result, m_workspace.settings().view))
            return {};
        const Scene scene(result, m_workspace.settings().view);
        const Shape& roll = result.resolved.roll;
        return {static_cast<double>(roll[scene.xAxis]), scene.isImage() ? static_cast<double>(roll[scene.yAxis]) : 0};
    }

    std::optional<BinWave> waveOf(const PlotPlan& plan, const Readout& readout) const {
        const TransformSpec& spec = m_workspace.outcome().result.resolved.spec;
        const std::optional<BinScale>& scale = plan.binScale;
        if (!isWanted() || !readout.bin || !scale || !plan.x.bins || (plan.isImage && !plan.y.bins) ||
            spec.direction != Direction::Forward || spec.axes.size() != (plan.isImage ? 2 : 1) ||
            m_workspace.outcome().result.resolved.segmentAxis >= 0)
            return {};
        const BinAxis x = *plan.x.bins;
        const BinAxis y = plan.y.bins.value_or(BinAxis{});
        const auto cycles = [](const BinAxis& axis, Index position) {
            return static_cast<double>(axis.signedBinAt(position)) / static_cast<double>(axis.length);
        };
        const std::complex<double> bin = *readout.bin;
        // In real data a bin and its twin make the wave together; DC and Nyquist are their own twins.
        const bool hasTwin =
            !isComplex(m_workspace.outcome().result.resolved.source.dtype()) &&
            (2 * x.signedBinAt(readout.x) % x.length != 0 || 2 * y.signedBinAt(readout.y) % y.length != 0);
        if (!std::isfinite(std::abs(bin)))
            return {};
        const double amplitude = std::abs(bin) * (hasTwin ? 2 : 1) * scale->amplitudeGain;
        // A raw magnitude would say nothing about the wave.
        const std::string level = scale->scale == Scale::Raw
                                      ? "amplitude " + formatQuantity(amplitude, readout.layer->dataUnit, 3)
                                      : describeBinLevel(plan, *readout.layer, readout.x, bin, 3);
        const QPointF frequency(cycles(x, readout.x), cycles(y, readout.y));
        const double turned = 2 * std::numbers::pi * QPointF::dotProduct(frequency, unshownRoll());
        return BinWave{frequency, amplitude, std::arg(bin) + turned, level};
    }

    static void paintSinusoid(QPainter& painter, const PlotGeometry& plot, const BinWave& wave, const QRectF& box,
                              double origin, int colour) {
        const Interval values = plot.values;
        const bool isConstant = wave.frequency.x() == 0;
        const double middle = isConstant || (values.low < 0 && values.high > 0 &&
                                             std::min(-values.low, values.high) > 0.2 * values.size())
                                  ? 0
                                  : (values.low + values.high) / 2;
        // A weak wave is magnified, unless it is nothing but round-off.
        const double share = wave.amplitude / values.size();
        const double gain =
            isConstant || share < 1e-6 ? 1 : std::pow(10.0, std::max(0.0, std::ceil(std::log10(0.02 / share))));
        const double step = plot.viewport.x.size() / plot.area.width();
        const bool isResolved = std::abs(wave.frequency.x()) * step < 0.25;

        Picture picture{std::make_shared<const PlotPlan>()};
        Curve& curve = picture.curves.emplace_back(Curve{.colour = colour, .isExact = false});
        for (int i = 0; i <= 2 * static_cast<int>(box.width()); ++i) {
            const double place = plot.placeAt({box.left() + i / 2.0, 0}).x();
            const double height = gain * wave.amplitude * (isResolved ? wave.unitValueAt({place - origin, 0}) : 1);
            curve.points.push_back({place, middle + (isResolved ? height : -height), middle + height});
        }
        painter.setOpacity(isResolved ? 1 : 0.45);
        paintCurves(painter, picture, plot, currentTheme(), false);
        painter.setOpacity(1);
        QString label = QObject::tr("this bin: %1").arg(plainLine(wave.level));
        label += gain > 1 ? QObject::tr(", drawn ×%1").arg(gain) : QString();
        label += isResolved ? QString() : QObject::tr("; zoom in to see its cycles");
        paintOverlayLabel(painter, plot, box.topLeft() + QPointF(3, 3), label);
    }

    static void paintPlaneWave(QPainter& painter, const PlotGeometry& plot, const BinWave& wave, QRectF box,
                               QPointF origin) {
        const QPointF step = plot.placeAt({1, 1}) - plot.placeAt({0, 0});
        const double magnification =
            magnificationFor(1 / std::hypot(wave.frequency.x() * step.x(), wave.frequency.y() * step.y()));
        // A wave too fine for the screen would alias, so a corner shows it enlarged.
        if (magnification > 1)
            box.setSize(box.size() / 3);
        const QPointF first = plot.placeAt(box.topLeft() + QPointF(0.5, 0.5)) - origin;
        QImage image(box.size().toSize().expandedTo({1, 1}), QImage::Format_Grayscale8);
        const std::complex<double> turn =
            std::polar(1.0, 2 * std::numbers::pi * wave.frequency.x() * step.x() / magnification);
        for (int row = 0; row < image.height(); ++row) {
            const QPointF start = first + QPointF(0, row * step.y() / magnification);
            std::complex<double> value =
                std::polar(127.0, 2 * std::numbers::pi * QPointF::dotProduct(wave.frequency, start) + wave.phase);
            for (uchar& pixel : std::span(image.scanLine(row), image.width())) {
                pixel = static_cast<uchar>(128 + value.real());
                value *= turn;
            }
        }
        painter.setOpacity(magnification > 1 ? 1 : 0.5);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(box, image);
        painter.setOpacity(1);
        paintOverlayLabel(painter, plot, box.topLeft() + QPointF(3, 3),
                          magnification > 1 ? QObject::tr("this bin, ×%1").arg(magnification)
                                            : QObject::tr("this bin"));
    }

    const Workspace& m_workspace;
    std::optional<BinWave> m_wave;
};

} // namespace

std::unique_ptr<PlotOverlay> makeWaveOverlay(const Workspace& workspace) {
    return std::make_unique<WaveOverlay>(workspace);
}

} // namespace fftx
