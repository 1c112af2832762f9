#pragma once

#include "pipeline/ComputedResult.h"
#include "settings/SettingFields.h"
#include "signal/Generators.h"

namespace fftx {

/// The transform of this data on FFTW, with every stage, under these command-line settings.
inline Result resultOf(const Dataset& data, const SettingTexts& texts = {}) {
    const Settings settings = settingsFromTexts(texts);
    const Job job{data, settings.prepare, settings.transform, {.backend = Backend::Fftw}};
    return computeResult(*makeLocalPipeline(), job, {PlotKind::Input, PlotKind::Error}).result;
}

/// A generated signal in double precision; with a rate, it is in volts against seconds.
inline Dataset signalOf(const std::string& generator, const Shape& shape, std::optional<double> rateHz = {}) {
    Dataset data = generate(parseGenerator(generator), shape, {}, Precision::Double, rateHz);
    if (rateHz) {
        data.axes.back() = {.name = "time", .step = 1 / *rateHz, .unit = "s"};
        data.unit = "V";
    }
    return data;
}

} // namespace fftx
