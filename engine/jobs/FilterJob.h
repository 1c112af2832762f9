#pragma once

#include "filter/FilterSettings.h"
#include "filter/KeptShare.h"
#include "filter/Stack.h"
#include "jobs/Job.h"
#include "plan/Measures.h"
#include "settings/Settings.h"

namespace fftx {

/// Data, and how to filter it. Cheap to copy.
struct FilterJob {
    /// Of its transform, only the axes and the precision matter.
    Job job;
    FilterSettings settings;
    /// The values of the kernel's file, or the data that lends its phase; null if the operation needs neither.
    Array operand;
};

/// What a filter takes from the settings. How the spectrum is viewed stays out of it, unless the filter asks for that.
/// The boundary is settled: a file keeps its ends, and generated data is as periodic as the lessons say.
Settings settingsForFilter(Settings settings);
/// The same for a job that was loaded with these settings.
FilterJob filterJobOf(Job job, const Settings& settings);

/// A job's data as the filter sees it.
struct FilterGeometry {
    ResolvedJob resolved;
    /// The array axes behind the stack: those of the batch, then up to three that are filtered.
    std::vector<int> batchAxes;
    std::vector<int> filteredAxes;
    FrequencyGrid grid;
    /// Of frequencies in settings.
    std::string frequencyUnit;
    /// A radio's, from which they are offsets.
    double centreFrequency = 0;

    /// How the packed stack looks with the data's own axes.
    Layout dataLayout() const;
};

/// Reads no values. Throws ErrorCode::Usage.
FilterGeometry filterGeometry(const FilterJob& job, bool deviceHasDouble = true);

/// The job without what a filter does not heed, and with a warning if that might surprise.
Job jobForFilter(const FilterJob& job);

/// What a caller wants to know. Only the work that this needs is done.
struct FilterQuery {

    bool fetchesResult = false;
    /// Whether to compare the results of the methods that are timed.
    bool comparesMethods = false;
    /// Those that do not suit the kernel or would take too long are answered with the reason.
    std::vector<ConvolutionMethod> methodsToTime;
};

struct MethodTime {
    ConvolutionMethod method = ConvolutionMethod::Fft;
    /// With the data and the kernel, or its spectrum, already on the device.
    Duration time;
    /// The relative L2 distance from the result of the first method that was timed.
    double gap = 0;
    /// Why it was not timed; empty if it was.
    std::string obstacle;
};

struct FilterReport {
    std::string device;
    Backend backend = Backend::ClFft;
    Precision precision = Precision::Single;
    bool isOnGpu = false;
    bool hasNonFiniteInput = false;
    std::optional<KeptShare> kept;
    /// Along the filtered axes; empty if there is no kernel.
    Shape kernelShape;
    bool kernelIsSeparable = false;
    std::vector<MethodTime> times;
    std::vector<std::string> warnings;
};

struct FilterAnswer {
    FilterReport report;

    /// In the shape of the prepared data.
    Array result;
};

} // namespace fftx
