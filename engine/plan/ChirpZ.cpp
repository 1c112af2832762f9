#include "backends/Chirp.h"
#include "core/DTypes.h"
#include "core/Layouts.h"
#include "plan/RecipeBuilder.h"

namespace fftx {
namespace {

/// The chirp, computed once for the three steps that need it.
class Chirp {
public:
    Chirp(Index length, Direction direction, Precision precision)
        : m_length(length), m_direction(direction), m_precision(precision) {}

    Array weights(bool doublesHalfSpectrum) {
        std::vector<std::complex<long double>> table = values();
        for (Index k = 0; doublesHalfSpectrum && k < m_length; ++k)
            table[k] *= halfSpectrumWeight(k, m_length);
        return Array::wrap(table.data(), {m_length}).copy(complexType(m_precision));
    }

    Array kernelSpectrum(ChirpReach reach, Index padded) {
        return chirpSpectrum(values(), reach, padded, m_precision).copy(complexType(m_precision));
    }

private:
    const std::vector<std::complex<long double>>& values() {
        if (m_values.empty())
            m_values = chirpOf(m_length, m_direction);
        return m_values;
    }

    Index m_length;
    Direction m_direction;
    Precision m_precision;
    std::vector<std::complex<long double>> m_values;
};

} // namespace

void addChirpZ(RecipeBuilder& builder, const Task& task) {
    const int axis = task.axes.front();
    const Index length = task.shape[axis];
    const ChirpReach reach{task.in.storage.layout.shape[axis], task.out.storage.layout.shape[axis]};
    const Index padded = builder.library().convolutionLength(reach.leastPadded());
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
    RemapStep& first = builder.addRemap("Multiply by the chirp and pad to " + std::to_string(padded), task.in, work);
    first.addTables = multiplyBy([chirp, doubles = task.doublesHalfSpectrum] { return chirp->weights(doubles); });
    // Taking the real part at the end would drop what this does, but not its rounding.
    if (task.needsProjection)
        first.remap.projection = {task.axes, length};
    addFittedPass(builder, convolution);
    builder.addRemap("Multiply by the chirp's spectrum", work, work, 1.0L / padded).addTables =
        multiplyBy([chirp, reach, padded] { return chirp->kernelSpectrum(reach, padded); });
    convolution.direction = Direction::Inverse;
    addFittedPass(builder, convolution);
    Operand cropped = work;
    cropped.storage.layout.shape[axis] = length;
    builder.addRemap("Multiply by the chirp and crop", cropped, task.out, task.scale).addTables =
        multiplyBy([chirp] { return chirp->weights(false); });
    builder.release(work);
}

} // namespace fftx
