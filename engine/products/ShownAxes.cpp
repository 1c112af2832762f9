#include "products/ShownAxes.h"

#include "analysis/UnitNames.h"
#include "plan/Reference.h"
#include "products/Measurement.h"

namespace fftx {

bool liesInLowestBins(const Result& result, int axis) {
    constexpr Index stretch = 50;
    const Dataset& data = result.job.data;
    if (!showsOneSide(result.resolved.spec) || result.resolved.spec.direction != Direction::Forward ||
        result.resolved.segmentAxis >= 0 || data.unit == "FS" || data.values.isNull() || data.axes[axis].unit.empty() ||
        data.values.shape()[axis] < 20 * stretch)
        return false;
    const Index length = data.values.shape()[axis];
    const Index stretches = std::min<Index>(length / stretch, 101);
    Shape position(data.values.shape().size());
    const double first = data.values.value(position).real();
    double sum = 0;
    double squares = 0;
    double squaredMeans = 0;
    for (Index i = 0; i < stretches; ++i) {
        double own = 0;
        for (Index k = 0; k < stretch; ++k) {
            position[axis] = i * (length / stretches) + k;
            const double value = data.values.value(position).real() - first;
            own += value;
            squares += value * value;
        }
        sum += own;
        squaredMeans += own * own / stretch;
    }
    const double offset = sum * sum / static_cast<double>(stretches * stretch);
    return squaredMeans - offset > 0.85 * (squares - offset);
}

Result withAxisUnitsOf(const Result& current, Result pinned) {
    const auto convert = [&](int from, int to, bool isTransformed) {
        Axis& input = pinned.resolved.inputAxes[from];
        const std::string& unit = current.resolved.inputAxes[to].unit;
        const std::optional<double> factor = unitFactor(input.unit, unit);
        if (!factor)
            return;
        input = {input.name, input.step * *factor, input.origin * *factor, unit, input.centreFrequency / *factor};
        pinned.resolved.outputAxes[from] =
            isTransformed ? reciprocalAxis(input, pinned.resolved.spec.shape[from]) : input;
    };
    const std::vector<int> from = frequencyAxes(pinned);
    const std::vector<int> to = frequencyAxes(current);
    for (std::size_t i = 0; i < from.size() && from.size() == to.size(); ++i)
        convert(from[i], to[i], true);
    if (pinned.resolved.segmentAxis >= 0 && current.resolved.segmentAxis >= 0)
        convert(pinned.resolved.segmentAxis, current.resolved.segmentAxis, false);
    return pinned;
}

std::string referenceCaveat(const Result& result) {
    return std::string(hasWiderReference(result.resolved.spec.precision) ? "" : narrowReferenceNote);
}

std::string referenceWords(const Result& result) {
    const Precision precision = result.resolved.spec.precision;
    return precision == Precision::Single ? " in double"
           : hasWiderReference(precision) ? " in long double"
                                          : ", which is no better here";
}

} // namespace fftx
