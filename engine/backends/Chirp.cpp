#include "backends/Chirp.h"

#include "backends/fftw/Fftw.h"
#include "compute/host/HostCompute.h"
#include "core/Parallel.h"

#include <numbers>

namespace fftx {

std::vector<std::complex<long double>> chirpOf(Index length, Direction direction) {
    std::vector<std::complex<long double>> chirp(length);
    const long double unit = (direction == Direction::Forward ? -1 : 1) * std::numbers::pi_v<long double> / length;
    parallelFor(length, 64, [&](Index begin, Index end) {
        // k^2 is reduced in integers: as a float, it would lose the phase from about 65536 points.
        for (auto k = static_cast<std::uint64_t>(begin); k < static_cast<std::uint64_t>(end); ++k)
            chirp[k] = std::polar(1.0L, unit * static_cast<long double>(k * k % (2 * length)));
    });
    return chirp;
}

Array chirpSpectrum(const std::vector<std::complex<long double>>& chirp, ChirpReach reach, Index padded,
                    Precision precision) {
    const Array kernel = Array::zeros(DType::ComplexLongDouble, {padded});
    auto* const taps = kernel.data<std::complex<long double>>();
    for (Index k = 1 - reach.inputs; k < reach.outputs; ++k)
        taps[(padded + k) % padded] = std::conj(chirp[std::abs(k)]);
    const Pass pass{.precision = precision == Precision::Single ? Precision::Double : Precision::Extended,
                    .axes = {{padded}},
                    .inPlace = true};
    Array spectrum = kernel.copy(pass.inType());
    const Memory memory{hostCompute()->receive(spectrum), {}};
    planFftw(pass, FftwPlanner::Estimate, fftwThreadCount(padded))->enqueue(memory, memory);
    return spectrum;
}

} // namespace fftx
