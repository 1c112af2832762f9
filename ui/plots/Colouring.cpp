#include "plots/Colouring.h"

#include "theme/ColourMaps.h"

#include <algorithm>
#include <cmath>
#include <limits>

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

template <class Real>
class RowColourer {
public:
    RowColourer(Picture& picture, const Frame& frame, double phaseFloor)
        : m_picture(picture), m_table(colourTable(picture.colourMap)), m_values(frame.values.data<Real>()),
          m_magnitudes(frame.companion.isNull() ? nullptr : frame.companion.data<Real>()), m_phaseFloor(phaseFloor),
          m_row(frame.values.shape()[1]) {}

    const QRgb* colour(int row) {
        const Layer& layer = m_picture.plan->layers.front();
        const double gain = 256 * layer.factor / m_picture.range.size();
        const double shift = 256 * m_picture.range.low / m_picture.range.size();
        const bool hasZeroLevel = layer.quantity == Quantity::Decibels;
        const std::size_t first = row * m_row.size();
        for (std::size_t cell = 0; cell < m_row.size(); ++cell) {
            const Real value = m_values[first + cell];
            const double level = value * gain - shift;
            if (m_magnitudes && m_magnitudes[first + cell] <= m_phaseFloor) {
                m_row[cell] = 0;
                hidesPhase = true;
            } else if (level >= 0 && level < 256) {
                m_row[cell] = m_table[static_cast<int>(level)];
                ++m_counts[static_cast<int>(level) * histogramBarCount / 256];
            } else if (std::isfinite(value) || (hasZeroLevel && value < 0)) {
                m_row[cell] = level < 0 ? m_table.front() : m_table.back();
                m_picture.exceedsLow |= level < -0.5;
                m_picture.exceedsHigh |= level > 256.5;
            } else {
                m_row[cell] = nanColour;
                m_picture.hasNan = true;
            }
        }
        return m_row.data();
    }

    /// By the square root of the count, which keeps thin tails in sight.
    std::vector<double> histogram() const {
        const double tallest = std::max(1, std::ranges::max(m_counts));
        std::vector<double> bars;
        for (int count : m_counts)
            bars.push_back(std::sqrt(count / tallest));
        return bars;
    }

    bool hidesPhase = false;

private:
    Picture& m_picture;
    const ColourTable& m_table;
    const Real* m_values;
    const Real* m_magnitudes;
    double m_phaseFloor;
    std::vector<QRgb> m_row;
    std::array<int, histogramBarCount> m_counts{};
};

template <class Real>
bool colourImageAs(Picture& picture, const Frame& frame, double phaseFloor) {
    const Viewport& view = picture.viewport;
    const Shape& cells = frame.values.shape();
    const std::vector<int> columns = cellsOfPixels(view.x, view.pixels.width(), frame.x, cells[1], false);
    const std::vector<int> rows =
        cellsOfPixels(view.y, view.pixels.height(), frame.y, cells[0], !picture.plan->y.runsDown);
    picture.image =
        QImage(view.pixels, frame.companion.isNull() ? QImage::Format_RGB32 : QImage::Format_ARGB32_Premultiplied);
    if (picture.image.isNull())
        throw Error(ErrorCode::TooLarge, "There is no memory for a picture this large.", "Choose a smaller size.");

    RowColourer<Real> colourer(picture, frame, phaseFloor);
    const QRgb* colours = nullptr;
    for (int y = 0; y < view.pixels.height(); ++y) {
        if (y == 0 || rows[y] != rows[y - 1])
            colours = colourer.colour(rows[y]);
        std::ranges::transform(columns, reinterpret_cast<QRgb*>(picture.image.scanLine(y)),
                               [colours](int cell) { return colours[cell]; });
    }
    picture.histogram = colourer.histogram();
    return colourer.hidesPhase;
}

} // namespace

bool colourImage(Picture& picture, const Frame& frame, double phaseFloor) {
    return frame.values.dtype() == DType::Float32 ? colourImageAs<float>(picture, frame, phaseFloor)
                                                  : colourImageAs<double>(picture, frame, phaseFloor);
}

} // namespace fftx
