#include "analysis/SectionLine.h"
#include "core/DTypes.h"
#include "core/Memory.h"
#include "jobs/Generation.h"
#include "products/Kinds.h"
#include "signal/ContinuousWave.h"
#include "signal/Windows.h"

#include <algorithm>

namespace fftx::product {
namespace {

using FineValue = std::complex<double>;

/// Checks that the trace lies in the array, and that there is room for its finer copy.
Index lengthToRefine(const Array& values, const Section& section, Index factor) {
    checkFrameRequest(values, {.section = section});
    if (factor < 1 || section.yAxis >= 0)
        throw Error(ErrorCode::Usage, "Only a trace can be drawn between its samples.");
    const Index length = section.axes[section.xAxis].length;
    requireHostMemory(3.0 * sizeof(FineValue) * static_cast<double>(length) * static_cast<double>(factor),
                      "The curve between the samples");
    return length;
}

Array fineRow(std::vector<FineValue>& values, DType ofSamples) {
    return Array::wrap(values.data(), {1, std::ssize(values)})
        .copy(isComplex(ofSamples) ? DType::Complex128 : DType::Float64);
}

Array transformedRow(std::vector<FineValue>& values, Direction direction) {
    const Shape shape{std::ssize(values)};
    const TransformSpec spec{.shape = shape,
                             .axes = {0},
                             .kind = Kind::C2C,
                             .direction = direction,
                             .precision = Precision::Double,
                             .norm = Norm::Forward};
    return Transform(spec, {.backend = Backend::Fftw}).run(Array::wrap(values.data(), shape));
}

/// The sum of a sinc at every sample of the repeating signal, which is its spectrum with zeros beyond Nyquist.
std::vector<FineValue> bandLimited(std::vector<FineValue>& samples, Index factor) {
    const Index length = std::ssize(samples);
    const Array spectrum = transformedRow(samples, Direction::Forward);
    std::vector<FineValue> fine(length * factor);
    for (Index bin = 0; bin < length; ++bin) {
        // Nyquist is both a positive and a negative frequency, and gives half to each.
        const FineValue value = spectrum.data<FineValue>()[bin] * (2 * bin == length ? 0.5 : 1);
        if (2 * bin <= length)
            fine[bin] += value;
        if (2 * bin >= length)
            fine[std::ssize(fine) - (length - bin)] += value;
    }
    std::copy_n(transformedRow(fine, Direction::Inverse).data<FineValue>(), fine.size(), fine.begin());
    return fine;
}

} // namespace

// Straight lines end at the last sample. The other two go on to where the signal would start again.
Array Reconstructed::derive(const Inputs& inputs) const {
    const Array& values = inputs.at(0);
    const Index length = lengthToRefine(values, section, factor);
    const SectionLine line(values, section, section.xAxis);
    std::vector<FineValue> samples(length);
    for (Index i = 0; i < length; ++i)
        samples[i] = line.valueAt(i);

    std::vector<FineValue> fine;
    if (method == Reconstruction::Sinc) {
        fine = bandLimited(samples, factor);
    } else {
        fine.resize(method == Reconstruction::Hold ? length * factor : (length - 1) * factor + 1);
        for (Index i = 0; i < std::ssize(fine); ++i) {
            const Index before = i / factor;
            const double share = static_cast<double>(i % factor) / static_cast<double>(factor);
            fine[i] = samples[before];
            if (method == Reconstruction::Linear && share > 0)
                fine[i] += share * (samples[before + 1] - samples[before]);
        }
    }
    return fineRow(fine, values.dtype());
}

// The data is generated again for each place between two samples, and sliced and windowed as the samples are.
Array Continuous::derive(const Inputs&) const {
    const Array& source = of->resolved.source;
    const std::optional<Generation> made = generationOf(source);
    if (!made)
        throw Error(ErrorCode::Usage, "Only a generated signal is known between its samples.");
    const Index length = lengthToRefine(source, section, factor);
    const std::vector<Slice>& slices = of->job.prepare.slice;
    const Index step = section.xAxis < std::ssize(slices) ? slices[section.xAxis].step : 1;
    // A window of one sample is 1, whatever its shape.
    const std::vector<double> window =
        windowWeights(length > 1 ? of->job.prepare.window : WindowSpec(), length * factor);

    std::vector<FineValue> fine(length * factor);
    for (Index part = 0; part < factor; ++part) {
        const double shift = static_cast<double>(part * step) / static_cast<double>(factor);
        Array values =
            generateShifted(made->generator, made->shape, made->axes, made->precision, made->rateHz, shift).values;
        if (made->storage)
            values = values.copy(made->storage->first, made->storage->second);
        values = values.viewed(source.layout());
        const SectionLine line(values, section, section.xAxis);
        for (Index i = 0; i < length; ++i)
            fine[i * factor + part] = line.valueAt(i) * window[i * factor + part];
    }
    return fineRow(fine, source.dtype());
}

} // namespace fftx::product
