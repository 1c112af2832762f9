#include "backends/fftw/Fftw.h"
#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Lengths.h"
#include "core/Parallel.h"
#include "plan/RecipeBuilder.h"
#include "plan/Runner.h"

#include <numbers>

// Bluestein's identity: with w[k] = exp(-i pi k^2 / N), X[k] = w[k] * sum over j of (x[j] w[j]) conj(w[k - j]).
// The sum is a convolution, which a pair of power-of-two transforms computes.
namespace fftx {
namespace {

/// The chirp, one precision higher than the transform, computed once for the three steps that need it.
class Chirp {
public:
    Chirp(Index length, Direction direction, Precision precision)
        : m_length(length), m_direction(direction), m_precision(precision) {}

    Array weights(bool doublesHalfSpectrum) {
        const Array table = values().copy(DType::ComplexLongDouble);
        for (Index k = 0; doublesHalfSpectrum && k < m_length; ++k)
            table.data<std::complex<long double>>()[k] *= halfSpectrumWeight(k, m_length);
        return table.copy(complexType(m_precision));
    }

    /// The spectrum of conj(w) wrapped round `padded` points.
    Array kernelSpectrum(Index padded) {
        const Array kernel = Array::zeros(DType::ComplexLongDouble, {padded});
        auto* const taps = kernel.data<std::complex<long double>>();
        const auto* const chirp = values().data<std::complex<long double>>();
        for (Index k = 0; k < m_length; ++k)
            taps[k] = taps[(padded - k) % padded] = std::conj(chirp[k]);
        const Precision higher = m_precision == Precision::Single ? Precision::Double : Precision::Extended;
        return transformOnce(makeFftw(FftwPlanner::Estimate), {.shape = {padded}, .precision = higher}, kernel)
            .copy(complexType(m_precision));
    }

private:
    const Array& values() {
        if (!m_values.isNull())
            return m_values;
        m_values = Array::uninitialized(DType::ComplexLongDouble, {m_length});
        auto* const chirp = m_values.data<std::complex<long double>>();
        const long double unit =
            (m_direction == Direction::Forward ? -1 : 1) * std::numbers::pi_v<long double> / m_length;
        parallelFor(m_length, 64, [&](Index begin, Index end) {
            // k^2 is reduced in integers: as a float, it would lose the phase from about 65536 points.
            for (auto k = static_cast<std::uint64_t>(begin); k < static_cast<std::uint64_t>(end); ++k)
                chirp[k] = std::polar(1.0L, unit * static_cast<long double>(k * k % (2 * m_length)));
        });
        return m_values;
    }

    Index m_length;
    Direction m_direction;
    Precision m_precision;
    Array m_values;
};

} // namespace

void addChirpZ(RecipeBuilder& builder, const Task& task) {
    const int axis = task.axes.front();
    const Index length = task.shape[axis];
    const Index padded = nextPowerOfTwo(2 * length - 1);
    Shape shape = task.shape;
    shape[axis] = padded;
    std::vector<int> order = axesByStride(task.in.storage.layout);
    std::erase(order, axis);
    order.push_back(axis);
    const Operand work = builder.acquire(complexType(builder.precision()), packedAlong(shape, order));

    const auto chirp = std::make_shared<Chirp>(length, task.direction, builder.precision());
    const auto multiplyBy = [axis](const auto& table) {
        return [axis, table](Remap& remap) {
            remap.factors.resize(remap.to.layout.shape.size());
            remap.factors[axis] = table();
        };
    };
    Task convolution{.shape = shape, .axes = {axis}, .in = work, .out = work};
    builder.addRemap("Multiply by the chirp and pad to " + std::to_string(padded), task.in, work).addTables =
        multiplyBy([chirp, doubles = task.doublesHalfSpectrum] { return chirp->weights(doubles); });
    addFittedPass(builder, convolution);
    builder.addRemap("Multiply by the chirp's spectrum", work, work, 1.0L / padded).addTables =
        multiplyBy([chirp, padded] { return chirp->kernelSpectrum(padded); });
    convolution.direction = Direction::Inverse;
    addFittedPass(builder, convolution);
    Operand cropped = work;
    cropped.storage.layout.shape[axis] = length;
    builder.addRemap("Multiply by the chirp and crop", cropped, task.out, task.scale).addTables =
        multiplyBy([chirp] { return chirp->weights(false); });
    builder.release(work);
}

} // namespace fftx
