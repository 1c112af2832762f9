#include "formats/gaps/Bands.h"

#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Memory.h"
#include "formats/gaps/Filling.h"

#include <fftexplorer/Transform.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace fftx {
namespace {

/// Of packed float64 or complex128.
std::span<double> realPartsOf(const Array& array) {
    return {reinterpret_cast<double*>(array.base()),
            static_cast<std::size_t>(array.size() * (isComplex(array.dtype()) ? 2 : 1))};
}

double innerProduct(const Array& first, const Array& second) {
    const std::span<double> parts = realPartsOf(first);
    return std::transform_reduce(parts.begin(), parts.end(), realPartsOf(second).begin(), 0.0);
}

void addMultiple(const Array& target, double factor, const Array& added) {
    std::ranges::transform(realPartsOf(target), realPartsOf(added), realPartsOf(target).begin(),
                           [=](double a, double b) { return a + factor * b; });
}

double medianPowerOf(std::span<const std::complex<double>> bins) {
    std::vector<double> powers;
    for (std::size_t bin = 0; bin < bins.size(); bin += (bins.size() / 4096) | 1)
        powers.push_back(std::norm(bins[bin]));
    const auto median = powers.begin() + std::ssize(powers) / 2;
    std::ranges::nth_element(powers, median);
    return *median;
}

/// In place.
void continuePatterns(const Array& plane, const Progress& progress) {
    requireHostMemory(static_cast<double>(plane.size()) * (isComplex(plane.dtype()) ? 160 : 80), "Bridging the gaps");
    const Array rest = plane.copy(isComplex(plane.dtype()) ? DType::Complex128 : DType::Float64);
    const std::span<double> parts = realPartsOf(rest);
    const std::size_t width = parts.size() / rest.size();
    std::vector<bool> isMissing(rest.size());
    for (std::size_t part = 0; part < parts.size(); ++part)
        isMissing[part / width] = isMissing[part / width] || !std::isfinite(parts[part]);
    const auto withGapsAs = [&](const Array& values, double value) {
        Array copy = values.copy(values.dtype());
        const std::span<double> copied = realPartsOf(copy);
        for (std::size_t part = 0; part < copied.size(); ++part)
            copied[part] = isMissing[part / width] ? value : copied[part];
        return copy;
    };
    const auto sample = [&](const Array& values) { return withGapsAs(values, 0); };
    const Array bands = pursueBands(sample(rest), sample, 0, progress);
    addMultiple(rest, -1, bands);
    const Array filled = withMissingValuesFilled(withGapsAs(rest, NAN), -1, GapRemedy::Interpolate);
    addMultiple(filled, 1, bands);
    // What was measured stays exact.
    plane.copyTo(rest);
    for (std::size_t part = 0; part < parts.size(); ++part)
        parts[part] = isMissing[part / width] ? realPartsOf(filled)[part] : parts[part];
    rest.copyTo(plane);
}

} // namespace

Array pursueBands(const Array& seen, const std::function<Array(const Array&)>& sample, double aliasShare,
                  const Progress& progress) {
    const bool isReal = !isComplex(seen.dtype());
    TransformSpec spec{.shape = seen.shape(), .kind = isReal ? Kind::R2C : Kind::C2C, .precision = Precision::Double};
    Transform forward(spec, {.backend = Backend::Fftw});
    spec.kind = isReal ? Kind::C2R : Kind::C2C;
    spec.direction = Direction::Inverse;
    spec.hermitianInput = isReal;
    Transform inverse(spec, {.backend = Backend::Fftw});

    const auto points = static_cast<double>(seen.size());
    const double overMedian = (std::log(points) + 4) / std::numbers::ln2;
    const double takenShare = std::min(0.25 + 0.75 * aliasShare, 0.9);
    const int mostRounds = static_cast<int>(std::clamp(0x1p26 / points, 6.0, 60.0));
    Array bands = Array::zeros(seen.dtype(), seen.shape());
    std::vector<bool> isTaken;
    double roundOff = 0;
    for (int round = 0; round < mostRounds; ++round) {
        progress.throwIfCancelled();
        const Array spectrum = forward.run(seen);
        const std::span bins(spectrum.data<std::complex<double>>(), spectrum.size());
        double top = 0;
        for (const std::complex<double> bin : bins)
            top = std::max(top, std::norm(bin));
        if (!(top > std::max(overMedian * medianPowerOf(bins), roundOff)))
            break;
        roundOff = std::max(roundOff, 1e-14 * top);
        isTaken.resize(bins.size());
        for (std::size_t bin = 0; bin < bins.size(); ++bin) {
            isTaken[bin] = isTaken[bin] || std::norm(bins[bin]) > takenShare * top;
            bins[bin] = isTaken[bin] ? bins[bin] : 0;
        }
        // Steepest descent is slow to fit what the samples hardly see, which keeps the gaps calm.
        const Array direction = inverse.run(spectrum);
        const Array shown = sample(direction);
        const double step = innerProduct(seen, direction) / innerProduct(shown, direction);
        if (!std::isfinite(step))
            break;
        addMultiple(bands, step, direction);
        addMultiple(seen, -step, shown);
    }
    return bands;
}

Array withPatternsContinued(const Array& values, const std::vector<int>& axes, const Progress& progress) {
    Array filled = values.copy(values.dtype());
    Shape batch = values.shape();
    for (const int axis : axes)
        batch[axis] = 1;
    Shape position(batch.size());
    do {
        std::vector<Slice> slices(batch.size());
        for (std::size_t axis = 0; axis < batch.size(); ++axis)
            slices[axis] = batch[axis] > 1 ? Slice{position[axis], position[axis] + 1} : Slice{};
        const Array image = filled.sliced(slices);
        const Index missing = countMissingValues(image);
        if (missing == 0 || missing == image.size())
            continue;
        // So few missing pixels take nothing to speak of from a pattern.
        if (200 * missing < image.size())
            withMissingValuesFilled(image, -1, GapRemedy::Interpolate).copyTo(image);
        else
            continuePatterns(image, progress);
    } while (advance(position, batch));
    return filled;
}

} // namespace fftx
