#include "compute/host/HostCompute.h"
#include "core/Sampling.h"
#include "products/ChannelUnits.h"
#include "products/ClearPeaks.h"
#include "products/Kinds.h"
#include "products/PartialSum.h"
#include "products/Relations.h"

#include <cmath>

namespace fftx::product {

Array Rebuilt::derive(const Inputs& inputs) const {
    Result result = *of;
    result.output = inputs.at(0);
    return partialSum(result, terms);
}

Array WithGaps::derive(const Inputs& inputs) const {
    const FilterGeometry geometry = filterGeometry(*job);
    const DType type = isComplex(inputs.at(0).dtype()) ? DType::Complex128 : DType::Float64;
    // Sliced, rolled and padded as the filter's input is.
    Remap remap{.roll = geometry.resolved.roll};
    remap.to = {type, geometry.dataLayout()};
    const Array measured =
        remapped(*hostCompute(), job->job.data.sampling->measured.sliced(job->job.prepare.slice), remap);
    Array values = inputs.at(0).copy(type);
    const auto* const marks = reinterpret_cast<const double*>(measured.base());
    auto* const numbers = reinterpret_cast<double*>(values.base());
    for (Index i = 0; i < values.size() * (isComplex(type) ? 2 : 1); ++i)
        numbers[i] = std::isnan(marks[i]) ? marks[i] : numbers[i];
    return values;
}

// The array holds the count, and then each peak's members in their order.
Array Peaks::derive(const Inputs& inputs) const {
    Result result = *of;
    result.output = inputs.at(0);
    const std::vector<MeasuredPeak> peaks =
        relation ? relatedPeaks(*of, inputs.at(0), *relation, count, batch)
                 : clearPeaks(result, options.average, rankedPeaks(result, options, count, batch));
    std::vector numbers{static_cast<double>(peaks.size())};
    for (const auto& [bin, place, frequency, value, binValue, isTransient, hasTwin] : peaks) {
        numbers.insert(numbers.end(), bin.begin(), bin.end());
        numbers.insert(numbers.end(), place.begin(), place.end());
        numbers.insert(numbers.end(), frequency.begin(), frequency.end());
        numbers.insert(numbers.end(), {value, binValue, isTransient ? 1.0 : 0.0, hasTwin ? 1.0 : 0.0});
    }
    return Array::wrap(numbers.data(), {std::ssize(numbers)}).copy(DType::Float64);
}

std::vector<MeasuredPeak> Peaks::listOf(const Array& values) const {
    const TransformSpec& spec = of->resolved.spec;
    Index taken = 0;
    const auto next = [&](double limit = 0) {
        const bool exists = values.rank() == 1 && taken < values.size();
        const double number = exists ? values.value({taken++}).real() : 0;
        if (!exists || (limit > 0 && !(number >= 0 && number < limit)))
            throw Error(ErrorCode::BadData, "The list of peaks is damaged.");
        return number;
    };
    std::vector<MeasuredPeak> peaks(static_cast<std::size_t>(next(count + 1)));
    for (MeasuredPeak& peak : peaks) {
        for (const Index length : spec.shape)
            peak.bin.push_back(static_cast<Index>(next(static_cast<double>(length))));
        for (std::vector<double>* list : {&peak.place, &peak.frequency})
            std::generate_n(std::back_inserter(*list), spec.axes.size(), next);
        peak.value = next();
        peak.binValue = next();
        peak.isTransient = next() != 0;
        peak.hasTwin = next() != 0;
    }
    return peaks;
}

} // namespace fftx::product
