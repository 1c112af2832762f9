#include "products/PartialSum.h"

#include "analysis/Levels.h"
#include "core/Layouts.h"
#include "products/Measurement.h"

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// Calls `visit(distance, bin)` for each bin of a packed C-order spectrum.
template <class Visit>
void forEachBinByDistance(const Array& spectrum, const TransformSpec& spec, const Visit& visit) {
    auto* bin = spectrum.data<std::complex<double>>();
    Shape position(spectrum.shape().size());
    do {
        double square = 0;
        for (const int axis : spec.axes) {
            const auto frequency = static_cast<double>(std::min(position[axis], spec.shape[axis] - position[axis]));
            square += frequency * frequency;
        }
        visit(static_cast<Index>(std::llround(std::sqrt(square))), *bin++);
    } while (advance(position, spectrum.shape()));
}

} // namespace

Array partialSum(const Result& result, Index terms) {
    const TransformSpec& spec = result.resolved.spec;
    const Array spectrum = result.output.copy(DType::Complex128);
    const double floor = roundOffShare(result) * largestMagnitude(spectrum);
    std::vector<double> powers;
    forEachBinByDistance(spectrum, spec, [&](Index distance, std::complex<double> bin) {
        powers.resize(std::max<std::size_t>(powers.size(), distance + 1));
        powers[distance] = std::max(powers[distance], std::norm(bin));
    });
    std::vector<bool> isOccupied(powers.size());
    double strongestBeyond = 0;
    for (std::size_t distance = powers.size(); distance-- > 0;) {
        isOccupied[distance] = powers[distance] > std::max(floor * floor, strongestBeyond / 100);
        strongestBeyond = std::max(strongestBeyond, powers[distance]);
    }

    Index reach = 0;
    for (Index found = 0; found < terms && reach + 1 < std::ssize(isOccupied);)
        found += isOccupied[++reach] ? 1 : 0;
    forEachBinByDistance(spectrum, spec,
                         [&](Index distance, std::complex<double>& bin) { bin = distance <= reach ? bin : 0; });
    const TransformSpec inverse{.shape = spec.shape,
                                .axes = spec.axes,
                                .kind = spec.kind == Kind::R2C ? Kind::C2R : Kind::C2C,
                                .direction = Direction::Inverse,
                                .precision = Precision::Double,
                                .norm = spec.norm};
    return Transform(inverse, {.backend = Backend::Fftw}).run(spectrum);
}

} // namespace fftx
