#include "scene/Colouring.h"

#include "core/HostBlocks.h"
#include "core/Parallel.h"
#include "theme/ColourMaps.h"

#include <algorithm>
#include <cmath>
#include <mutex>

namespace fftx {
namespace {

constexpr int histogramBarCount = 64;

/// The cell under each pixel. Cells count as equally wide, which gives each at least one pixel, so no peak is lost.
std::vector<int> cellsOfPixels(Interval view, int pixels, Span span, Index cells, bool isReversed) {
    std::vector<int> result(pixels);
    const double cellsPerPosition = static_cast<double>(cells) / static_cast<double>(span.size());
    for (int pixel = 0; pixel < pixels; ++pixel) {
        const double position = view.low + view.size() * (pixel + 0.5) / pixels + 0.5 - static_cast<double>(span.begin);
        result[isReversed ? pixels - 1 - pixel : pixel] =
            static_cast<int>(std::clamp(position * cellsPerPosition, 0.0, static_cast<double>(cells - 1)));
    }
    return result;
}

/// A pause can fill much of a spectrogram, and is no fault to draw the eye to.
bool leavesGapsBlank(const PlotPlan& plan) {
    return plan.showsGaps && plan.isSpectrum;
}

QRgb dimmedColour(QRgb colour, double share) {
    const auto dimmed = [share](int part) { return static_cast<int>(part * share); };
    return qRgb(dimmed(qRed(colour)), dimmed(qGreen(colour)), dimmed(qBlue(colour)));
}

/// What colouring found among the cells.
struct CellTally {
    std::array<int, histogramBarCount> counts{};
    bool exceedsLow = false;
    bool exceedsHigh = false;
    bool hasNan = false;
    bool hidesPhase = false;

    void add(const CellTally& other) {
        std::ranges::transform(counts, other.counts, counts.begin(), std::plus());
        exceedsLow |= other.exceedsLow;
        exceedsHigh |= other.exceedsHigh;
        hasNan |= other.hasNan;
        hidesPhase |= other.hidesPhase;
    }

    /// By the square root of the count, which keeps thin tails in sight.
    std::vector<double> histogram() const {
        const double tallest = std::max(1, std::ranges::max(counts));
        std::vector<double> bars;
        bars.reserve(counts.size());
        for (int count : counts)
            bars.push_back(std::sqrt(count / tallest));
        return bars;
    }
};

template <class Real>
class RowColourer {
public:
    RowColourer(const Picture& picture, const Frame& frame, double phaseFloor)
        : m_picture(picture), m_table(colourTable(picture.colourMap)), m_values(frame.values.data<Real>()),
          m_magnitudes(frame.companion.isNull() ? nullptr : frame.companion.data<Real>()), m_phaseFloor(phaseFloor),
          m_row(frame.values.shape()[1] + 1) {
        if (m_magnitudes == nullptr || picture.plan->kind != PlotKind::Input)
            return;
        m_brightest = std::numeric_limits<Real>::min();
        for (const Real magnitude : std::span(m_magnitudes, frame.companion.size()))
            m_brightest = std::isfinite(magnitude) ? std::max(m_brightest, magnitude) : m_brightest;
    }

    const QRgb* colour(int row) {
        const Layer& layer = m_picture.plan->layers.front();
        const double gain = 256 * layer.factor / m_picture.range.size();
        const double shift = 256 * m_picture.range.low / m_picture.range.size();
        const bool hasZeroLevel = layer.quantity == Quantity::Decibels;
        const std::size_t cells = m_row.size() - 1;
        const std::size_t first = row * cells;
        for (std::size_t cell = 0; cell < cells; ++cell) {
            const Real value = m_values[first + cell];
            const double level = value * gain - shift;
            if (m_magnitudes && m_brightest == 0 && m_magnitudes[first + cell] <= m_phaseFloor) {
                m_row[cell] = 0;
                tally.hidesPhase = true;
            } else if (level >= 0 && level < 256) {
                m_row[cell] = m_table[static_cast<int>(level)];
                ++tally.counts[static_cast<int>(level) * histogramBarCount / 256];
            } else if (std::isfinite(value) || (hasZeroLevel && value < 0)) {
                m_row[cell] = level < 0 ? m_table.front() : m_table.back();
                tally.exceedsLow |= level < -0.5;
                tally.exceedsHigh |= level > 256.5;
            } else if (std::isnan(value) && leavesGapsBlank(*m_picture.plan)) {
                m_row[cell] = 0;
            } else {
                m_row[cell] = nanColour;
                tally.hasNan = true;
            }
            if (m_brightest > 0 && m_magnitudes[first + cell] < m_brightest)
                m_row[cell] = dimmedColour(m_row[cell], m_magnitudes[first + cell] / m_brightest);
        }
        return m_row.data();
    }

    CellTally tally;

private:
    const Picture& m_picture;
    const ColourTable& m_table;
    const Real* m_values;
    const Real* m_magnitudes;
    double m_phaseFloor;
    /// The magnitude that an input's phase is not dimmed at; zero for any other image.
    Real m_brightest = 0;
    /// The last is blank.
    std::vector<QRgb> m_row;
};

template <class Real>
bool colourImageAs(Picture& picture, const Frame& frame, double phaseFloor) {
    const Viewport& view = picture.viewport;
    const Shape& cells = frame.values.shape();
    std::vector<int> columns = cellsOfPixels(view.x, view.pixels.width(), frame.x, cells[1], false);
    // An axis that follows another can reach beyond its own cells.
    const PlotAxis& x = picture.plan->x;
    for (int pixel = 0; x.link && pixel < view.pixels.width(); ++pixel) {
        const double place = view.x.low + view.x.size() * (pixel + 0.5) / view.pixels.width();
        if (place < -0.5 || place > static_cast<double>(x.length) - 0.5)
            columns[pixel] = static_cast<int>(cells[1]);
    }
    const std::vector<int> rows =
        cellsOfPixels(view.y, view.pixels.height(), frame.y, cells[0], !picture.plan->y.runsDown);
    const bool isOpaque = frame.companion.isNull() && !leavesGapsBlank(*picture.plan) && !x.link;
    picture.image =
        uninitializedImage(view.pixels, isOpaque ? QImage::Format_RGB32 : QImage::Format_ARGB32_Premultiplied);
    if (picture.image.isNull())
        throw Error(ErrorCode::TooLarge, "There is no memory for a picture this large.", "Choose a smaller size.");

    // Each row of cells is coloured and counted once, however many rows of pixels it fills.
    std::vector<int> firstLines;
    for (int y = 0; y < view.pixels.height(); ++y) {
        if (y == 0 || rows[y] != rows[y - 1])
            firstLines.push_back(y);
    }
    const Index rowCount = std::ssize(firstLines);
    firstLines.push_back(view.pixels.height());

    auto* const pixels = reinterpret_cast<QRgb*>(picture.image.bits());
    CellTally tally;
    std::mutex tallyMutex;
    parallelFor(rowCount, cells[1], [&](Index begin, Index end) {
        RowColourer<Real> colourer(picture, frame, phaseFloor);
        for (Index row = begin; row < end; ++row) {
            const QRgb* const colours = colourer.colour(rows[firstLines[row]]);
            for (Index y = firstLines[row]; y < firstLines[row + 1]; ++y)
                std::ranges::transform(columns, pixels + y * std::ssize(columns),
                                       [colours](int cell) { return colours[cell]; });
        }
        const std::lock_guard lock(tallyMutex);
        tally.add(colourer.tally);
    });
    picture.histogram = tally.histogram();
    picture.exceedsLow = tally.exceedsLow;
    picture.exceedsHigh = tally.exceedsHigh;
    picture.hasNan = tally.hasNan;
    return tally.hidesPhase;
}

} // namespace

QImage uninitializedImage(QSize size, QImage::Format format) {
    using Memory = std::shared_ptr<void>;
    auto memory = std::make_unique<Memory>(takeHostBlock(Index{4} * size.width() * size.height()));
    if (size.isEmpty() || !*memory)
        return {};
    QImage image(
        static_cast<uchar*>(memory->get()), size.width(), size.height(), format,
        [](void* owner) { delete static_cast<Memory*>(owner); }, memory.get());
    if (!image.isNull())
        std::ignore = memory.release();
    return image;
}

bool colourImage(Picture& picture, const Frame& frame, double phaseFloor) {
    return frame.values.dtype() == DType::Float32 ? colourImageAs<float>(picture, frame, phaseFloor)
                                                  : colourImageAs<double>(picture, frame, phaseFloor);
}

void colourInThree(Picture& picture) {
    picture.colourMap = "grey";
    Picture other = picture;
    colourImage(picture, picture.frames[0], 0);
    for (const int layer : {1, 2}) {
        colourImage(other, picture.frames[layer], 0);
        mixImages(picture.image, other.image, [part = layer == 1 ? 0xff00U : 0xffU](QRgb colour, QRgb grey) {
            return (colour & ~part) | (grey & part);
        });
    }
}

} // namespace fftx
