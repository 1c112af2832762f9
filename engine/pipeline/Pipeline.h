#pragma once

#include "analysis/Frame.h"
#include "core/Progress.h"
#include "jobs/Job.h"
#include "pipeline/Reports.h"

namespace fftx {

// See pipeline/FilterJob.h.
struct FilterAnswer;
struct FilterJob;
struct FilterQuery;

/// The prepared input, the output, or the output minus the higher-precision reference (zero where not checked).
enum class Stage { Input, Output, Difference };

/// Runs jobs. Every call names its job and computes only the stages that are not cached, so calls may come in any
/// order, and any call may be repeated after a crash. Calls block and throw Error; one thread at a time makes them.
class Pipeline {
public:
    virtual ~Pipeline() = default;

    virtual Inventory inventory(const Progress& progress = {}) = 0;
    /// That of the host which the settings name.
    virtual Inventory inventoryOf(const DeviceSettings&, const Progress& progress = {}) { return inventory(progress); }

    /// The route and memory that run() would use. Compiles nothing and allocates nothing.
    virtual RouteReport describe(const Job& job, const Progress& progress = {}) = 0;
    /// Prepares, plans and transforms. The result stays where it was computed.
    virtual RouteReport run(const Job& job, const Progress& progress = {}) = 0;

    /// A stage as a host array that never changes afterwards.
    virtual Array fetch(const Job& job, Stage stage, const Progress& progress = {}) = 0;
    /// renderFrame() of a stage, computed where the stage lies.
    virtual Frame frame(const Job& job, Stage stage, const FrameRequest& request, const Progress& progress = {}) = 0;

    virtual ErrorReport check(const Job& job, const Progress& progress = {}) = 0;
    /// Both measure anew on each call.
    virtual TimingReport time(const Job& job, const Progress& progress = {}) = 0;
    virtual FftwTimingReport timeFftw(const Job& job, const Progress& progress = {}) = 0;

    /// For Backend::Auto: times the candidates and remembers the winner, which later calls then use.
    virtual RouteReport tune(const Job& job, const Progress& progress = {}) = 0;
    /// The OpenCL source that the library generated for the job.
    virtual std::string kernelSource(const Job& job, const Progress& progress = {}) = 0;

    /// Filters, with stages of its own: a new mask reruns only the product and the inverse. Unless a pipeline
    /// overrides it, it throws ErrorCode::Unsupported.
    virtual FilterAnswer filter(const FilterJob& job, const FilterQuery& query, const Progress& progress = {});
};

/// The pipeline in this process. A job on Backend::Fftw without custom code never loads an OpenCL driver.
std::unique_ptr<Pipeline> makeLocalPipeline();

} // namespace fftx
