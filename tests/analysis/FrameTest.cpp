#include "analysis/Cells.h"
#include "analysis/FrameCache.h"
#include "analysis/SectionLine.h"
#include "core/Layouts.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace fftx {
namespace {

using Bin = std::complex<double>;

/// The definition of a section, one bin at a time.
Bin definedBin(const Array& array, const Section& section, Index x, Index y) {
    Shape index;
    for (int axis = 0; axis < array.rank(); ++axis) {
        const ShownAxis& shown = section.axes[axis];
        const Index position = axis == section.xAxis ? x : axis == section.yAxis ? y : shown.position;
        index.push_back((position + shown.rotation) % shown.length);
    }
    if (section.halvedAxis < 0 || index[section.halvedAxis] < array.shape()[section.halvedAxis])
        return array.value(index);
    for (int axis = 0; axis < array.rank(); ++axis) {
        if (section.axes[axis].transformed)
            index[axis] = (section.axes[axis].length - index[axis]) % section.axes[axis].length;
    }
    return std::conj(array.value(index));
}

/// The value and companion of a cell that covers these bins, listed row by row.
std::pair<double, double> definedCell(const std::vector<Bin>& bins, Quantity quantity, bool isTrace) {
    std::vector<double> parts;
    double sum = 0;
    for (Bin bin : bins) {
        const bool isReal = quantity == Quantity::Real || quantity == Quantity::MeanReal;
        parts.push_back(isReal ? bin.real() : quantity == Quantity::Imaginary ? bin.imag() : std::sqrt(std::norm(bin)));
        sum += parts.back();
    }
    const auto finish = [&](double value) { return quantity == Quantity::Decibels ? 20 * std::log10(value) : value; };
    const auto strongest = std::ranges::max_element(parts, {}, [](double part) { return std::abs(part); });
    if (quantity == Quantity::Phase)
        return {std::arg(bins[strongest - parts.begin()]), *strongest};
    if (isTrace)
        return {finish(std::ranges::max(parts)), finish(std::ranges::min(parts))};
    return {quantity == Quantity::MeanReal ? sum / static_cast<double>(parts.size()) : finish(*strongest), 0};
}

struct RandomView {
    Array array;
    FrameRequest request;
};

/// Small whole numbers, so that ties are common and single precision is exact.
RandomView randomView(std::mt19937& random) {
    const auto pick = [&](Index low, Index high) { return std::uniform_int_distribution<Index>(low, high)(random); };
    const int rank = static_cast<int>(pick(1, 3));
    Section section;
    section.xAxis = static_cast<int>(pick(0, rank - 1));
    section.yAxis = static_cast<int>(pick(-1, rank - 1));
    if (section.yAxis == section.xAxis)
        section.yAxis = -1;
    section.halvedAxis = static_cast<int>(pick(-1, rank - 1));
    Shape stored;
    for (int axis = 0; axis < rank; ++axis) {
        const Index length = pick(1, rank == 1 ? 5000 : 14);
        const bool halved = axis == section.halvedAxis;
        section.axes.push_back({length, pick(0, length - 1), halved || pick(0, 1) == 1, pick(0, length - 1)});
        stored.push_back(halved ? length / 2 + 1 : length);
    }
    Array values = Array::uninitialized(DType::Complex128, stored);
    for (Index i = 0; i < values.size(); ++i)
        values.data<Bin>()[i] = Bin(static_cast<double>(pick(1, 4) * (2 * pick(0, 1) - 1)), pick(-3, 3));
    const std::array types{DType::Complex64, DType::Complex128, DType::Float32, DType::LongDouble};
    Array array = values.copy(types[pick(0, 3)], pick(0, 1) ? Order::C : Order::F);
    if (pick(0, 2) == 0)
        array = array.sliced({{.step = -1}});

    const auto spanOf = [&](int axis) {
        const Index length = axis < 0 ? 1 : section.axes[axis].length;
        const Index begin = pick(0, length / 3);
        return Span{begin, pick(begin + 1, length)};
    };
    return {array,
            {section, static_cast<Quantity>(pick(0, 5)), spanOf(section.xAxis), spanOf(section.yAxis),
             static_cast<int>(pick(1, 9)), static_cast<int>(pick(1, 9))}};
}

TEST(Frame, MatchesItsDefinitionOnRandomViews) {
    std::mt19937 random(7);
    for (int trial = 0; trial < 500; ++trial) {
        SCOPED_TRACE(trial);
        const auto [array, request] = randomView(random);
        const Frame frame = renderFrame(array, request);
        const Index columns = std::min<Index>(request.x.size(), request.width);
        const Index rows = std::min<Index>(request.y.size(), request.height);
        ASSERT_EQ(frame.values.shape(), (Shape{rows, columns}));
        const auto edge = [](Span span, Index cell, Index cells) { return span.begin + cell * span.size() / cells; };
        Shape cell{0, 0};
        do {
            std::vector<Bin> bins;
            for (Index y = edge(request.y, cell[0], rows); y < edge(request.y, cell[0] + 1, rows); ++y) {
                for (Index x = edge(request.x, cell[1], columns); x < edge(request.x, cell[1] + 1, columns); ++x)
                    bins.push_back(definedBin(array, request.section, x, y));
            }
            const auto [value, companion] = definedCell(bins, request.quantity, request.section.yAxis < 0);
            const double actual = frame.values.value(cell).real();
            if (request.quantity == Quantity::Phase)
                ASSERT_NEAR(std::abs(std::polar(1.0, actual) - std::polar(1.0, value)), 0, 1e-5);
            else
                ASSERT_NEAR(actual, value, 1e-5);
            ASSERT_NEAR(frame.companion.isNull() ? 0 : frame.companion.value(cell).real(), companion, 1e-5);
        } while (advance(cell, frame.values.shape()));
    }
}

TEST(Frame, NanMarksOnlyItsOwnCell) {
    for (int yAxis : {-1, 0}) {
        for (Quantity quantity : {Quantity::Decibels, Quantity::Phase, Quantity::Real, Quantity::MeanReal}) {
            for (Index column : {600, 777, 1199}) {
                std::vector<float> values(3600, 1);
                values[column] = std::nanf("");
                const Array array = Array::wrap(values.data(), {2, 1800});
                const Frame frame =
                    renderFrame(array, {plainSection(array.shape(), 1, yAxis), quantity, {0, 1800}, {0, 2}, 3, 1});
                for (Index cell = 0; cell < 3; ++cell)
                    EXPECT_EQ(std::isnan(frame.values.at<float>({0, cell})), cell == 1);
            }
        }
    }
}

TEST(Frame, MagnitudesNeitherOverflowNorUnderflow) {
    std::vector<std::complex<float>> bins{{3e30F, 4e30F}, {3e-30F, 4e-30F}, {0, 0}};
    const Array array = Array::wrap(bins.data(), {3});
    const Frame frame = renderFrame(array, wholeRequest(plainSection({3}, 0), Quantity::Decibels));
    EXPECT_NEAR(frame.values.at<float>({0, 0}), 613.979, 1e-3);
    EXPECT_NEAR(frame.values.at<float>({0, 1}), -586.021, 1e-3);
    EXPECT_EQ(frame.values.at<float>({0, 2}), -INFINITY);
}

TEST(Frame, RefusesAViewOutsideTheArray) {
    const Array array = Array::zeros(DType::UInt8, {4, 6});
    const Section section = plainSection(array.shape(), 1, 0);
    EXPECT_THROW(renderFrame(array, {section, Quantity::Real, {0, 7}, {0, 4}, 8, 8}), Error);
    EXPECT_THROW(renderFrame(array, {section, Quantity::Real, {0, 6}, {0, 4}, 0, 8}), Error);
    EXPECT_THROW(renderFrame(array, wholeRequest(plainSection({4, 9}, 1, 0), Quantity::Real)), Error);
}

TEST(FrameCache, KeepsOneBinAtEveryZoom) {
    for (const Shape& shape : {Shape{1, 3000017}, Shape{1501, 1999}}) {
        const Array array = Array::zeros(DType::Complex64, shape);
        const Shape peak{shape[0] / 3, shape[1] / 7};
        array.at<std::complex<float>>(peak) = {0, -10};
        const bool isTrace = shape[0] == 1;
        FrameCache cache;
        for (int zoom = 0; zoom < 20; ++zoom) {
            const double share = std::pow(0.7, zoom);
            const auto around = [&](int axis) {
                const auto after = static_cast<double>(shape[axis] - peak[axis] - 1);
                return Span{peak[axis] - static_cast<Index>(share * static_cast<double>(peak[axis])),
                            peak[axis] + 1 + static_cast<Index>(share * after)};
            };
            for (auto [quantity, expected] : {std::pair{Quantity::Decibels, 20.0},
                                              {Quantity::Phase, -std::acos(0.0)},
                                              {Quantity::Imaginary, -10.0}}) {
                const Frame frame = cache.frame(
                    array, {plainSection(shape, 1, isTrace ? -1 : 0), quantity, around(1), around(0), 40, 30});
                const Array& cells = isTrace && quantity == Quantity::Imaginary ? frame.companion : frame.values;
                const Index row = Cells{frame.y, cells.shape()[0]}.cellOf(peak[0]);
                const Index column = Cells{frame.x, cells.shape()[1]}.cellOf(peak[1]);
                int found = 0;
                for (Index i = 0; i < cells.size(); ++i) {
                    const Shape cell = positionAt(cells.shape(), i);
                    if (std::abs(cells.data<float>()[i] - expected) < 1e-5)
                        found += std::abs(cell[0] - row) <= 1 && std::abs(cell[1] - column) <= 1 ? 1 : 100;
                }
                EXPECT_EQ(found, 1) << share;
            }
        }
    }
}

} // namespace
} // namespace fftx
