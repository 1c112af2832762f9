#include "signal/Strokes.h"

#include "core/Text.h"
#include "signal/GeneratorDefinition.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// A straight piece of a stroke, in samples.
struct DrawnPiece {
    SignalPoint from;
    SignalPoint to;
    double width = 0;
};

std::vector<DrawnPiece> piecesOf(const std::vector<DrawnStroke>& strokes, double xScale, double yScale) {
    std::vector<DrawnPiece> pieces;
    for (const DrawnStroke& stroke : strokes) {
        const auto at = [&](std::size_t i) {
            const auto [x, y] = stroke.points[std::min(i, stroke.points.size() - 1)];
            return SignalPoint{x * xScale, y * yScale};
        };
        // A single point is a piece too.
        for (std::size_t i = 0; i == 0 || i + 1 < stroke.points.size(); ++i)
            pieces.push_back({at(i), at(i + 1), stroke.width * xScale});
    }
    return pieces;
}

/// Calls `visit(x, value)` for the samples of a run between two places.
template <class Visit>
void forSamplesBetween(const SignalRun& run, double low, double high, const Visit& visit) {
    const auto count = double(run.real.size());
    const auto end = std::size_t(std::clamp(std::round(high - run.start.x) + 1, 0.0, count));
    for (auto i = std::size_t(std::clamp(std::round(low - run.start.x), 0.0, count)); i < end; ++i)
        visit(run.start.x + double(i), run.real[i]);
}

SignalPainter tracePainter(const SignalCanvas& canvas) {
    return [pieces = piecesOf(parseStrokes(canvas.text, false), canvas.size.x, 1)](const SignalRun& run) {
        for (const DrawnPiece& piece : pieces) {
            const auto [low, high] = std::minmax(piece.from.x, piece.to.x);
            const double length = piece.to.x - piece.from.x;
            forSamplesBetween(run, low, high, [&](double x, double& value) {
                value = std::lerp(piece.from.y, piece.to.y,
                                  length == 0 ? 1 : std::clamp((x - piece.from.x) / length, 0.0, 1.0));
            });
        }
    };
}

double distanceFromPiece(const DrawnPiece& piece, double x, double y) {
    const std::complex<double> along(piece.to.x - piece.from.x, piece.to.y - piece.from.y);
    const std::complex<double> point(x - piece.from.x, y - piece.from.y);
    const double share = std::clamp(
        (point.real() * along.real() + point.imag() * along.imag()) / std::max(std::norm(along), 1e-30), 0.0, 1.0);
    return std::sqrt(std::norm(point - share * along));
}

SignalPainter aperturePainter(const SignalCanvas& canvas) {
    // A single row is the cut through the middle of a square drawing.
    const double height = canvas.rank == 1 ? canvas.size.x : canvas.size.y;
    return [pieces = piecesOf(parseStrokes(canvas.text, true), canvas.size.x, height),
            firstRow = canvas.rank == 1 ? height / 2 : 0](const SignalRun& run) {
        const double y = firstRow + run.start.y;
        for (const DrawnPiece& piece : pieces) {
            const double reach = std::abs(piece.width) / 2 + 0.5;
            if (y < std::min(piece.from.y, piece.to.y) - reach || y > std::max(piece.from.y, piece.to.y) + reach)
                continue;
            const auto [low, high] = std::minmax(piece.from.x, piece.to.x);
            forSamplesBetween(run, low - reach, high + reach, [&](double x, double& value) {
                const double cover = std::clamp(reach - distanceFromPiece(piece, x, y), 0.0, 1.0);
                value = piece.width < 0 ? std::min(value, 1 - cover) : std::max(value, cover);
            });
        }
    };
}

/// Once round the closed curve through all the points, at a steady pace.
SignalPainter curvePainter(const SignalCanvas& canvas) {
    std::vector<std::complex<double>> corners;
    for (const DrawnStroke& stroke : parseStrokes(canvas.text, false)) {
        for (const auto& [x, y] : stroke.points)
            corners.emplace_back(x, y);
    }
    corners.resize(std::max<std::size_t>(corners.size(), 1));
    corners.push_back(corners.front());
    std::vector<double> distances{0};
    for (std::size_t i = 1; i < corners.size(); ++i)
        distances.push_back(distances.back() + std::abs(corners[i] - corners[i - 1]));
    return [corners, distances, length = canvas.size.x](const SignalRun& run) {
        for (std::size_t i = 0; i < run.real.size(); ++i) {
            const double distance = (run.start.x + double(i)) / length * distances.back();
            const auto next = std::upper_bound(distances.begin(), distances.end() - 1, distance) - distances.begin();
            const double side = distances[next] - distances[next - 1];
            const double share = side > 0 ? (distance - distances[next - 1]) / side : 0;
            const std::complex<double> point = corners[next - 1] + share * (corners[next] - corners[next - 1]);
            run.real[i] = point.real();
            run.imaginary[i] = point.imag();
        }
    };
}

std::vector<ParameterInfo> drawingParameters(double) {
    return {};
}

} // namespace

std::vector<DrawnStroke> parseStrokes(std::string_view text, bool haveWidths) {
    std::vector<DrawnStroke> strokes;
    for (const std::string_view part : split(text, ';')) {
        std::vector<double> numbers;
        for (const std::string_view word : split(part, ' ')) {
            if (!word.empty())
                numbers.push_back(parseNumber(word));
        }
        if (numbers.empty())
            continue;
        const std::size_t first = haveWidths ? 1 : 0;
        if (numbers.size() < 2 || (numbers.size() - first) % 2 != 0 ||
            std::ranges::any_of(numbers, [](double number) { return std::abs(number) > 1e15; }))
            throw Error(ErrorCode::Usage, fmt::format("\"{:.60}\" is not a stroke.", trimmed(part)),
                        haveWidths ? "Give a width, then x and y for each point."
                                   : "Give a place and a value for each point.");
        DrawnStroke& stroke = strokes.emplace_back(DrawnStroke{haveWidths ? numbers.front() : 0});
        for (std::size_t i = first; i < numbers.size(); i += 2)
            stroke.points.emplace_back(numbers[i], numbers[i + 1]);
    }
    return strokes;
}

std::string formatStroke(const DrawnStroke& stroke, bool hasWidth) {
    std::string text = hasWidth ? fmt::format("{:.4g}", stroke.width) : "";
    for (const auto& [x, y] : stroke.points)
        text += fmt::format("{}{:.7g} {:.4g}", text.empty() ? "" : " ", x, y);
    return text;
}

GeneratorDefinition traceGenerator() {
    return {
        {"trace", "Drawn trace", "Draw on the input plot; hold Shift to erase", {256}, "0.3 0 0.4 1 0.6 -0.6 0.7 0"},
        drawingParameters,
        tracePainter};
}

GeneratorDefinition apertureGenerator() {
    return {{"aperture",
             "Drawn aperture",
             "Paint on the input plot; hold Shift to erase",
             {512, 512},
             "0.02 0.42 0.6 0.5 0.4 0.58 0.6;0.02 0.45 0.54 0.55 0.54"},
            drawingParameters,
            aperturePainter};
}

GeneratorDefinition curveGenerator() {
    // A sitting cat.
    const char* const example = "0.3 -0.9 0.55 -0.86 0.75 -0.72 0.85 -0.5 0.83 -0.25 0.74 -0.02 0.76 0.16 0.66 0.2 "
                                "0.6 0 0.68 -0.28 0.7 -0.48 0.62 -0.64 0.46 -0.73 0.46 -0.48 0.36 -0.2 0.18 0.04 "
                                "-0.04 0.2 -0.12 0.34 -0.06 0.52 -0.08 0.94 -0.3 0.74 -0.52 0.74 -0.74 0.94 "
                                "-0.77 0.52 -0.7 0.34 -0.57 0.24 -0.64 0 -0.6 -0.28 -0.52 -0.52 -0.51 -0.76 "
                                "-0.62 -0.81 -0.62 -0.9";
    return {{"curve", "Drawn curve", "A closed curve as complex values; draw on the Phasors plot", {256}, example},
            drawingParameters,
            curvePainter,
            [](std::string_view) { return true; }};
}

} // namespace fftx
