#include "scene/WorkingParts.h"

#include "analysis/Units.h"
#include "core/Spec.h"
#include "products/ChannelUnits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// `write` gives the digits of a size, or "0".
std::string complexTextBy(std::complex<double> value, const std::function<std::string(double)>& write) {
    const std::string real = write(std::abs(value.real()));
    const std::string imaginary = write(std::abs(value.imag()));
    std::string text = real == "0" ? "" : (value.real() < 0 ? "−" : "") + real;
    if (imaginary != "0")
        text += (value.imag() < 0 ? "−" : text.empty() ? "" : "+") + (imaginary == "1" ? "" : imaginary) + 'i';
    return text.empty() ? "0" : text;
}

} // namespace

WorkedSignal::WorkedSignal(const Scene& scene, Stage stage)
    : product(stageOf(scene.result, stage)), section(scene.input.section),
      length(scene.result.resolved.spec.shape[scene.xAxis]) {
    section.axes[scene.xAxis] = {.length = length, .transformed = true};
    const bool isSpectrum = (stage == Stage::Output) == scene.isForward;
    section.halvedAxis = isSpectrum ? halvedAxis(scene.result.resolved.spec) : -1;
    const std::vector<std::string> units = channelUnitsOf(scene.result);
    unit = units.at(units.size() > 1 ? section.axes[channelAxisOf(scene.result)].position : 0);
}

Product WorkedSignal::values() const {
    return {product::Wound{section, 0, length}, {product}};
}

Notation::Notation(const Scene& scene)
    : length(scene.result.resolved.spec.shape[scene.xAxis]), isInverse(!scene.isForward),
      scale(static_cast<double>(normScale(scene.result.resolved.spec))) {
    if (scale != 1)
        scaling = fmt::format("÷ {}{}", scene.result.resolved.spec.norm == Norm::Ortho ? "√" : "", length);
    if (const std::optional<Index> bin = scene.view.litBin; bin && *bin >= -length && *bin < length)
        lit = (*bin + length) % length;
}

std::string Notation::input(Index index) const {
    return fmt::format("{}[{}]", isInverse ? 'X' : 'x', index);
}

std::string Notation::output(Index index) const {
    return fmt::format("{}[{}]", isInverse ? 'x' : 'X', index);
}

std::vector<std::string> Notation::notes() const {
    std::vector<std::string> notes{fmt::format("W = exp({}2πi/{})", isInverse ? "" : "−", length)};
    if (!scaling.empty())
        notes.push_back("outputs are the sums " + scaling);
    return notes;
}

std::optional<Diagram> refusalOfSpoilt(double reach) {
    if (std::isfinite(reach))
        return {};
    return Diagram{.message = "Nothing to draw: one NaN or Inf in the data spoils every bin of its transform."};
}

std::string complexText(std::complex<double> value, int decimals) {
    return complexTextBy(value, [decimals](double size) {
        std::string digits = fmt::format("{:.{}f}", size, decimals);
        if (decimals > 0)
            digits.erase(digits.find_last_not_of('0') + 1);
        if (digits.ends_with('.'))
            digits.pop_back();
        return digits;
    });
}

std::string complexText(std::complex<double> value, double size, int digits) {
    const int power = std::isnormal(size) ? static_cast<int>(std::floor(std::log10(size))) : 0;
    if (power >= -3 && power < 6)
        return complexText(value, std::max(0, digits - 1 - power));
    const double least = 0.5 * std::pow(10.0, power + 1 - digits);
    return complexTextBy(value, [=](double part) { return fmt::format("{:.{}g}", part < least ? 0 : part, digits); });
}

double typeSizeFor(const QRectF& area) {
    return std::clamp(std::min(area.width(), area.height()) / 28, 11.0, 15.0);
}

DiagramPath circlePath(QPointF centre, double radius, Ink ink, double width) {
    const int corners = 10 + static_cast<int>(5 * std::sqrt(std::min(radius, 1e4)));
    DiagramPath path{.ink = ink, .width = width};
    for (int corner = 0; corner <= corners; ++corner)
        path.points << centre + radius * pointOfComplex(unitTurn(static_cast<double>(corner) / corners));
    return path;
}

void addBead(Diagram& diagram, QPointF centre, double radius, Ink ink) {
    diagram.add(DiagramDot{centre, radius + 1.5, {Ink::Paper}});
    diagram.add(DiagramDot{centre, radius, ink});
}

QPolygonF thinnedLine(Index first, Index last, Index columns, const std::function<QPointF(Index)>& pointAt) {
    const Index count = last - first + 1;
    const Index cells = count <= 2 * columns ? count : std::max<Index>(columns, 1);
    QPolygonF line;
    for (Index cell = 0; cell < cells; ++cell) {
        const Index begin = first + cell * count / cells;
        QPointF low = pointAt(begin);
        QPointF high = low;
        for (Index i = begin + 1; i < first + (cell + 1) * count / cells; ++i) {
            const QPointF point = pointAt(i);
            low = point.y() < low.y() ? point : low;
            high = point.y() > high.y() ? point : high;
        }
        line << (low.x() < high.x() ? low : high);
        if (cells < count)
            line << (low.x() < high.x() ? high : low);
    }
    return line;
}

std::optional<double> fixedReach(const ViewSettings& view) {
    if (view.inputRange.size() != 2)
        return {};
    return std::max(std::abs(view.inputRange[0]), std::abs(view.inputRange[1]));
}

void addComplexColumns(std::vector<DiagramColumn>& table, const std::string& name, const std::string& unit,
                       ComplexValues values) {
    DiagramColumn real{withUnit(name + " real", unit)};
    DiagramColumn imaginary{withUnit(name + " imaginary", unit)};
    for (const std::complex<double> value : values) {
        real.values.push_back(value.real());
        imaginary.values.push_back(value.imag());
    }
    table.push_back(std::move(real));
    table.push_back(std::move(imaginary));
}

DiagramColumn countingColumn(const std::string& name, std::size_t count, double first, double step) {
    DiagramColumn column{name, std::vector<double>(count)};
    for (std::size_t i = 0; i < count; ++i)
        column.values[i] = first + static_cast<double>(i) * step;
    return column;
}

} // namespace fftx
