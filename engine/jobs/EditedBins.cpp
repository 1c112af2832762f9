#include "jobs/EditedBins.h"

#include "core/DTypes.h"
#include "jobs/Generation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <span>

namespace fftx {
namespace {

/// The deleter of the values' owner, so that the mark goes wherever the memory does.
struct EditedMemory {
    std::shared_ptr<void> owner;

    void operator()(void*) { owner.reset(); }
};

/// By their index in the spectrum. Of several amplitudes or phases for one bin, the last counts.
std::map<Index, BinEdit> mergedBinEdits(const std::vector<BinEdit>& edits, Index length, bool isReal) {
    const Index lowest = isReal ? 0 : -(length / 2);
    std::map<Index, BinEdit> merged;
    for (const BinEdit& edit : edits) {
        if (edit.bin < lowest || edit.bin > length / 2)
            throw Error(
                ErrorCode::Usage,
                fmt::format("Bin {} cannot be set: this signal has bins {} to {}.", edit.bin, lowest, length / 2),
                "Change or clear --set-bins.");
        BinEdit& all = merged[(edit.bin + length) % length];
        all.amplitude = edit.amplitude ? edit.amplitude : all.amplitude;
        all.degrees = edit.degrees ? edit.degrees : all.degrees;
    }
    return merged;
}

} // namespace

Array withEditedBins(const Array& values, const std::vector<BinEdit>& edits) {
    const Index length = values.size();
    if (std::ranges::count(values.shape(), length) == 0)
        throw Error(ErrorCode::Usage, "Bins can be set only in one signal along one axis.",
                    "Choose one channel, or clear --set-bins.");
    const bool isReal = !isComplex(values.dtype());
    const std::map<Index, BinEdit> merged = mergedBinEdits(edits, length, isReal);

    const Array samples = values.copy(DType::Complex128).viewed(Layout::packed({length}));
    double sumOfSizes = 0;
    for (const std::complex<double>& sample : std::span(samples.data<std::complex<double>>(), length))
        sumOfSizes += std::abs(sample);
    if (!std::isfinite(sumOfSizes))
        throw Error(ErrorCode::BadData, "Bins cannot be set in a signal that holds NaN or Inf.",
                    "Take a part without them, or clear --set-bins.");
    // The phase of round-off means nothing, so such a bin rises as a cosine.
    const bool isSingle = values.dtype() == DType::Float32 || values.dtype() == DType::Complex64;
    const double empty = (isSingle ? 1e-7 : 1e-14) * sumOfSizes;

    const auto transformed = [length](const Array& array, Direction direction) {
        return Transform({{length}, {0}, Kind::C2C, direction, Precision::Double}, {.backend = Backend::Fftw})
            .run(array);
    };
    const Array spectrum = transformed(samples, Direction::Forward);
    auto* const bins = spectrum.data<std::complex<double>>();
    for (const auto& [index, edit] : merged) {
        const bool hasTwin = isReal && hasTwinBin(index, length);
        const double old = std::abs(bins[index]);
        const double size = edit.amplitude ? *edit.amplitude * static_cast<double>(length) / (hasTwin ? 2 : 1) : old;
        const double radians = edit.degrees  ? std::remainder(*edit.degrees, 360) * std::numbers::pi / 180
                               : old > empty ? std::arg(bins[index])
                                             : 0;
        bins[index] = isReal && !hasTwin ? std::copysign(size, std::cos(radians)) : std::polar(size, radians);
        if (hasTwin)
            bins[length - index] = std::conj(bins[index]);
    }

    const DType dtype = isFloating(values.dtype()) ? values.dtype() : realType(precisionOf(values.dtype()));
    const Array edited = transformed(spectrum, Direction::Inverse).copy(dtype);
    return {dtype, Layout::packed(values.shape()), edited.base(),
            std::shared_ptr<void>(edited.base(), EditedMemory{edited.owner()})};
}

bool hasEditedBins(const Array& values) {
    const std::optional<Generation> generation = generationOf(values);
    return generation ? !generation->editedBins.empty() : std::get_deleter<EditedMemory>(values.owner()) != nullptr;
}

} // namespace fftx
