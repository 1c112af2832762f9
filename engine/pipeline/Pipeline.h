#pragma once

#include "core/Progress.h"
#include "products/Product.h"

#include "pipeline/Reports.h"

namespace fftx {

// See pipeline/FoldCalls.h.
struct Fold;
struct FoldAnswer;
struct FoldRequest;
struct OpenFold;
// See plan/ProfileReport.h and pipeline/DeviceRates.h.
struct ProfileReport;
struct DeviceRates;

struct Answers {
    /// One for each question.
    std::vector<Frame> frames;
    /// Set if a question was about a filter's gain or result.
    std::optional<FilterReport> filter;
};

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

    /// Answers where the data lies, so that only the frames travel. Their arrays never change afterwards.
    virtual Answers answer(const std::vector<Question>& questions, const Progress& progress = {}) = 0;
    /// answer() for one stage of a job.
    Array fetch(const Job& job, Stage stage, const Progress& progress = {});
    Frame frame(const Job& job, Stage stage, const FrameRequest& request, const Progress& progress = {});

    // See pipeline/Measuring.h for the order of these.
    virtual ErrorReport check(const Job& job, const Progress& progress = {}) = 0;
    /// Both measure anew on each call.
    virtual TimingReport time(const Job& job, const Progress& progress = {}) = 0;
    virtual FftwTimingReport timeFftw(const Job& job, const Progress& progress = {}) = 0;
    /// The launches of one transform, and the peaks of the OpenCL device that the settings name. Unless a pipeline
    /// overrides them, they throw ErrorCode::Unsupported.
    virtual ProfileReport profile(const Job& job, const Progress& progress = {});
    virtual DeviceRates measureDevice(const DeviceSettings& device, const Progress& progress = {});

    /// For Backend::Auto: times the candidates and remembers the winner, which later calls then use.
    virtual RouteReport tune(const Job& job, const Progress& progress = {}) = 0;
    /// The OpenCL source that the library generated for the job.
    virtual std::string kernelSource(const Job& job, const Progress& progress = {}) = 0;

    /// A filter's report, its whole result and its timings. A new mask reruns only the product and the inverse. Unless
    /// a pipeline overrides it, it throws ErrorCode::Unsupported.
    virtual FilterAnswer filter(const FilterJob& job, const FilterQuery& query, const Progress& progress = {});

    /// Folds the segments of a signal of any length, or of the range that the job's slice takes. Nothing is cached but
    /// the plans. `listener` gets snapshots meanwhile, as for foldJob().
    virtual FoldAnswer fold(const Job& job, const FoldRequest& request,
                            const std::function<void(const std::shared_ptr<const Fold>&)>& listener = {},
                            const Progress& progress = {});
    /// For a signal that the caller reads itself, whose numbers have this type. The job's data gives only a type and a
    /// shape, as for planFold(). Using the reducer counts as a call: it needs this pipeline, and stops with `progress`.
    /// Unless a pipeline overrides it, it throws ErrorCode::Unsupported.
    virtual OpenFold openFold(const Job& job, const FoldRequest& request, DType number, const Progress& progress = {});
};

/// The pipeline in this process. A job on Backend::Fftw without custom code never loads an OpenCL driver.
std::unique_ptr<Pipeline> makeLocalPipeline();

} // namespace fftx
