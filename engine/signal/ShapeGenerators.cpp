#include "signal/GeneratorDefinition.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fftx {
namespace {

/// Coordinates about the middle sample, which "shift" moves and "angle" turns where a generator has them.
class CentredFrame {
public:
    explicit CentredFrame(const SignalCanvas& canvas)
        : m_centre{std::floor(canvas.size.x / 2), std::floor(canvas.size.y / 2), std::floor(canvas.size.z / 2)},
          m_xAxis(canvas.parameters.contains("angle") ? canvas.direction() : SignalPoint{1, 0, 0}) {
        if (canvas.parameters.contains("shift"))
            m_centre.x += canvas["shift"];
    }

    SignalPoint operator()(const SignalPoint& point) const {
        const double x = point.x - m_centre.x;
        const double y = point.y - m_centre.y;
        return {x * m_xAxis.x + y * m_xAxis.y, y * m_xAxis.x - x * m_xAxis.y, point.z - m_centre.z};
    }

    double squaredRadius(const SignalPoint& point) const {
        const auto [x, y, z] = (*this)(point);
        return x * x + y * y + z * z;
    }

private:
    SignalPoint m_centre;
    SignalPoint m_xAxis;
};

/// The share of a sample that lies inside a band about zero. Partial edges let a width change smoothly.
double bandCoverage(double position, double width) {
    return std::max(0.0, std::min(position + 0.5, width / 2) - std::max(position - 0.5, -width / 2));
}

ParameterInfo extentParameter(std::string name, std::string help, double defaultValue, double maximum) {
    return {std::move(name), std::move(help), std::max(1.0, std::round(defaultValue)), 1, std::max(2.0, maximum)};
}

ParameterInfo shiftParameter(double length, bool isInteger = false) {
    return {
        "shift",  "The distance from the middle, along the last axis", 0, -std::ceil(length / 2), std::ceil(length / 2),
        isInteger};
}

std::vector<ParameterInfo> impulseParameters(double length) {
    return {{"position", "Along the last axis; it is 0 along the others", 0, 0, std::max(1.0, length - 1), true}};
}

SignalPainter impulsePainter(const SignalCanvas& canvas) {
    const double moved = canvas["position"] + std::ceil((canvas.variation() - 1) * canvas.size.x / 2);
    const double x = moved - canvas.size.x * std::floor(moved / canvas.size.x);
    return pointPainter([x](const SignalPoint& point) { return point.x == x && point.y == 0 && point.z == 0; });
}

std::vector<ParameterInfo> pulseParameters(double length) {
    return {extentParameter("width", "The width along each axis", length / 32, length / 2), shiftParameter(length),
            angleParameter()};
}

SignalPainter pulsePainter(const SignalCanvas& canvas) {
    return pointPainter([frame = CentredFrame(canvas), width = canvas["width"] * canvas.variation(),
                         rank = canvas.rank](const SignalPoint& point) {
        const auto [x, y, z] = frame(point);
        return bandCoverage(x, width) * (rank >= 2 ? bandCoverage(y, width) : 1) *
               (rank >= 3 ? bandCoverage(z, width) : 1);
    });
}

std::vector<ParameterInfo> gaussianParameters(double length) {
    return {extentParameter("sigma", "The standard deviation", length / 64, length / 4), shiftParameter(length)};
}

SignalPainter gaussianPainter(const SignalCanvas& canvas) {
    const double sigma = canvas["sigma"] * canvas.variation();
    const double decay = 1 / std::max(2 * sigma * sigma, 1e-12);
    return pointPainter([frame = CentredFrame(canvas), decay](const SignalPoint& point) {
        // Tails end at 1e-30, before they become subnormal numbers that would slow a timed transform.
        const double exponent = frame.squaredRadius(point) * decay;
        return exponent < 69 ? std::exp(-exponent) : 0;
    });
}

std::vector<ParameterInfo> checkerboardParameters(double length) {
    return {extentParameter("size", "The side of a square", length / 16, length / 2), angleParameter()};
}

SignalPainter checkerboardPainter(const SignalCanvas& canvas) {
    const double side = std::max(canvas["size"] * canvas.variation(), 1e-3);
    return pointPainter([frame = CentredFrame(canvas), side](const SignalPoint& point) {
        const auto [x, y, z] = frame(point);
        const double halfSum = (std::floor(x / side) + std::floor(y / side) + std::floor(z / side)) / 2;
        return halfSum == std::floor(halfSum);
    });
}

std::vector<ParameterInfo> discParameters(double length) {
    return {extentParameter("diameter", "The diameter", length / 12, length), shiftParameter(length)};
}

SignalPainter discPainter(const SignalCanvas& canvas) {
    return pointPainter(
        [frame = CentredFrame(canvas), diameter = canvas["diameter"] * canvas.variation()](const SignalPoint& point) {
            return bandCoverage(std::sqrt(frame.squaredRadius(point)), diameter);
        });
}

std::vector<ParameterInfo> polygonParameters(double length) {
    return {{"sides", "The number of sides", 5, 3, 12, true},
            extentParameter("diameter", "Of the circle through the corners", length / 6, length),
            {"hole", "The share of the diameter that is left out", 0, 0, 1},
            {"softness", "The standard deviation of the edges' blur", 0.6, 0, 4},
            angleParameter(-90)};
}

SignalPainter polygonPainter(const SignalCanvas& canvas) {
    constexpr double mostSides = 64;
    const double sides = canvas["sides"];
    if (sides < 3 || sides > mostSides)
        throw Error(ErrorCode::Usage, fmt::format("A polygon cannot have {} sides.", sides),
                    fmt::format("Give 3 to {}, or take a disc.", mostSides));
    std::vector<SignalPoint> normals;
    for (int side = 0; side < static_cast<int>(sides); ++side) {
        const double radians = std::numbers::pi * (2 * side + 1) / sides;
        normals.push_back({std::cos(radians), std::sin(radians)});
    }
    if (canvas.rank >= 3)
        normals.insert(normals.end(), {{0, 0, 1}, {0, 0, -1}});
    const double blur = std::max(canvas["softness"], 1e-6) * std::numbers::sqrt2;
    const auto inside = [normals, blur](const SignalPoint& point, double inradius) {
        double share = 1;
        for (const SignalPoint& normal : normals) {
            const double beyond = (point.x * normal.x + point.y * normal.y + point.z * normal.z - inradius) / blur;
            if (beyond > 6)
                return 0.0;
            share *= beyond < -6 ? 1 : std::erfc(beyond) / 2;
        }
        // As for a Gaussian, tails end before they become subnormal numbers.
        return share < 1e-30 ? 0 : share;
    };
    const double inradius = canvas["diameter"] * canvas.variation() / 2 * std::cos(std::numbers::pi / sides);
    return pointPainter(
        [=, frame = CentredFrame(canvas), hole = std::min(canvas["hole"], 1.0)](const SignalPoint& point) {
            const SignalPoint place = frame(point);
            return inside(place, inradius) - (hole > 0 ? inside(place, hole * inradius) : 0);
        });
}

std::vector<ParameterInfo> slitsParameters(double length) {
    return {{"count", "The number of slits", 2, 1, 16, true},
            extentParameter("width", "The width of a slit", length / 64, length / 8),
            extentParameter("spacing", "From one slit's middle to the next", std::max(2.0, length / 16), length / 2),
            extentParameter("height", "The length of a slit", length / 8, length),
            angleParameter()};
}

SignalPainter slitsPainter(const SignalCanvas& canvas) {
    const double spacing = std::max(canvas["spacing"] * canvas.variation(), 1e-3);
    const double last = std::max(canvas["count"] - 1, 0.0);
    return pointPainter([=, frame = CentredFrame(canvas), width = canvas["width"], height = canvas["height"],
                         rank = canvas.rank](const SignalPoint& point) {
        const auto [x, y, z] = frame(point);
        const double fromFirst = x + last * spacing / 2;
        const double nearest = std::clamp(std::floor(fromFirst / spacing + 0.5), 0.0, last);
        return bandCoverage(fromFirst - nearest * spacing, width) * (rank >= 2 ? bandCoverage(y, height) : 1) *
               (rank >= 3 ? bandCoverage(z, height) : 1);
    });
}

std::vector<ParameterInfo> zonePlateParameters(double) {
    return {{"frequency", "At the edge; above half a cycle per sample it aliases", 0.25, 0, 2}};
}

SignalPainter zonePlatePainter(const SignalCanvas& canvas) {
    const double width = std::max({canvas.size.x, canvas.size.y, canvas.size.z});
    const double rate = canvas["frequency"] * canvas.variation() / width;
    return pointPainter([frame = CentredFrame(canvas), rate](const SignalPoint& point) {
        const double cycles = rate * frame.squaredRadius(point);
        return std::cos(2 * std::numbers::pi * (cycles - std::floor(cycles)));
    });
}

} // namespace

GeneratorDefinition impulseGenerator() {
    return {{"impulse", "Impulse", "One sample of 1 among zeros", {256}}, impulseParameters, impulsePainter};
}

GeneratorDefinition pulseGenerator() {
    return {{"pulse", "Pulse", "A rectangle, square or cube", {1024}}, pulseParameters, pulsePainter};
}

GeneratorDefinition gaussianGenerator() {
    return {{"gaussian", "Gaussian", "A bell, whose spectrum is a bell", {1024}}, gaussianParameters, gaussianPainter};
}

GeneratorDefinition checkerboardGenerator() {
    return {{"checkerboard", "Checkerboard", "Squares of 0 and 1", {512, 512}},
            checkerboardParameters,
            checkerboardPainter};
}

GeneratorDefinition discGenerator() {
    return {{"disc", "Disc", "A round aperture, whose spectrum is Airy's pattern", {512, 512}},
            discParameters,
            discPainter};
}

GeneratorDefinition polygonGenerator() {
    return {{"polygon", "Polygon", "An aperture with straight sides, each of which casts a ray", {256, 256}},
            polygonParameters,
            polygonPainter};
}

GeneratorDefinition slitsGenerator() {
    return {{"slits", "Slits", "One or more slits, for diffraction", {512, 512}}, slitsParameters, slitsPainter};
}

GeneratorDefinition zonePlateGenerator() {
    return {{"zoneplate", "Zone plate", "Rings that grow finer outwards", {512, 512}},
            zonePlateParameters,
            zonePlatePainter};
}

} // namespace fftx
