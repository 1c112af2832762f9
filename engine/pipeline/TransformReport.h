#pragma once

#include "pipeline/Diagnosis.h"
#include "pipeline/Pipeline.h"

#include <nlohmann/json_fwd.hpp>

namespace fftx {

/// What the command `transform` and Python's measure() say of a job.
struct TransformReport {
    TransformSpec spec;
    Diagnosis diagnosis;
    /// Both are unset if the comparison with FFTW was skipped.
    std::optional<FftwTimingReport> fftw;
    std::optional<ErrorReport> error;
};

TransformReport measureTransform(Pipeline& pipeline, const Job& job, bool comparesWithFftw, const Progress& progress);

using ReportJson = nlohmann::ordered_json;
ReportJson reportJson(const TransformReport& report);

/// Labels and their texts. The warnings are left to the caller.
using ReportRows = std::vector<std::pair<std::string, std::string>>;
ReportRows reportRows(const TransformReport& report);

} // namespace fftx
