#pragma once

#include "filter/Convolution.h"
#include "filter/ExtendedSpectrum.h"
#include "filter/Mask.h"
#include "filter/Strongest.h"
#include "products/Kinds.h"

#include <map>

namespace fftx {

/// One data set on a device, and what filters make of it. Each stage is computed when it is first needed.
class FilterStages {
public:
    FilterStages(FilterTools& bench, const FilterJob& job, const FilterGeometry& geometry);

    /// Whether this is the job's prepared data.
    bool holds(const FilterJob& job, const FilterGeometry& geometry) const;
    /// Takes other data of the same shape for the same convolution, and keeps the kernel's spectrum: the next block of
    /// a long signal. False, with nothing changed, for any other job.
    bool replaceData(const FilterJob& job, const FilterGeometry& geometry);
    /// Takes over the settings of a job whose data it holds. The calls below are about those.
    void adopt(const FilterJob& job, const FilterGeometry& geometry);

    /// Without a request, the whole stage.
    Frame frame(FilterStage wanted, std::optional<FrameRequest> request, const Progress& progress);
    Array fetchResult(const Progress& progress);
    std::vector<MethodTime> time(const FilterQuery& query, const Progress& progress);
    void describe(FilterReport& report) const;

private:
    /// What depends on the settings.
    struct Chosen {
        FilterSettings settings;
        FrequencyGrid grid;
        Array operand;
        std::vector<std::string> warnings;
        /// As from kernelOf(), and in the form in which it slides.
        Array kernel;
        Taps taps;
        /// Kept only once the data has been replaced, as it holds large buffers.
        Convolution convolution;
        bool keepsConvolution = false;
        Tensor lender;
        double lenderRoundOff = 0;
        Tensor gain;
        Tensor centredKernel;
        std::optional<KeptShare> kept;
        bool hasResult = false;
        bool hasDifference = false;
        /// Where frames are made on the host.
        std::map<FilterStage, Array> onHost;
    };

    Array preparedSamples();
    FilterOperation operation() const { return operationOf(m_chosen.settings); }
    double noiseRatio() const { return m_chosen.settings.noiseRatio.value_or(defaultNoiseRatio); }
    std::pair<Tensor, DType> stage(FilterStage stage, const Progress& progress);
    const Tensor& spectrum(const Progress& progress);
    const Tensor& gain(const Progress& progress);
    const Tensor& centredKernel(const Progress& progress);
    const Tensor& result(const Progress& progress);
    const Tensor& difference(const Progress& progress);
    void convolve(const Progress& progress);
    void filterSpectrum(const Progress& progress);
    void maskExtendedSpectrum(const Progress& progress);

    FilterTools& m_bench;
    FilterGeometry m_geometry;
    PrepareSettings m_prepare;
    bool m_hasNonFiniteInput = false;
    double m_roundOff = 0;
    Chosen m_chosen;

    Mask m_mask;
    std::optional<ExtendedSpectrum> m_extended;
    /// For the extended spectrum, where that has a grid of its own.
    Mask m_finerMask;
    std::optional<Ranking> m_ranking;
    Tensor m_input;
    Tensor m_spectrum;
    Tensor m_product;
    Tensor m_result;
    Tensor m_difference;
};

} // namespace fftx
