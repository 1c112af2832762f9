#pragma once

#include "core/Layouts.h"
#include "jobs/FilterJob.h"
#include "pipeline/Pipeline.h"
#include "plan/TransformChecks.h"
#include "settings/SettingFields.h"

#include <gmock/gmock.h>

namespace fftx {

/// Runs on FFTW with the host's operators, or on the direct DFT, which uses the device's and compiles little.
class FilterCases : public testing::TestWithParam<Backend> {
protected:
    void SetUp() override { FFTX_SKIP_WITHOUT(GetParam()); }

    static FilterJob jobFor(const Array& values, const SettingTexts& texts, const Array& operand = {}) {
        const Settings settings = settingsFromTexts(texts);
        return {{plainDataset(values), settings.prepare, settings.transform, {.backend = GetParam()}},
                settings.filter,
                operand};
    }
    FilterAnswer run(const FilterJob& job) { return m_pipeline->filter(job, {.fetchesResult = true}); }
    Array filtered(const Array& values, const SettingTexts& texts, const Array& operand = {}) {
        return run(jobFor(values, texts, operand)).result;
    }

    std::unique_ptr<Pipeline> m_pipeline = makeLocalPipeline();
};

inline std::string filterCaseName(const testing::TestParamInfo<Backend>& info) {
    return nameOf(info.param);
}

/// A new complex array with `value(position)` at each position.
inline Array tabulated(const Shape& shape, const std::function<std::complex<double>(const Shape&)>& value) {
    Array values = Array::uninitialized(DType::Complex128, shape);
    Shape position(shape.size());
    do
        values.at<std::complex<double>>(position) = value(position);
    while (advance(position, shape));
    return values;
}

} // namespace fftx
