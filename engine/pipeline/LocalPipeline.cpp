#include "analysis/Accuracy.h"
#include "analysis/UnevenBatch.h"
#include "backends/DiskCache.h"
#include "backends/fftw/Fftw.h"
#include "compute/opencl/ClCompute.h"
#include "compute/opencl/DeviceMerit.h"
#include "core/Spec.h"
#include "jobs/Preparation.h"
#include "pipeline/DeviceDemands.h"
#include "pipeline/Fallback.h"
#include "pipeline/FilterSession.h"
#include "pipeline/FoldSession.h"
#include "pipeline/Pipeline.h"
#include "pipeline/RateMeter.h"
#include "plan/FftwTiming.h"
#include "plan/Hermitian.h"
#include "plan/Noise.h"
#include "plan/ProfileReport.h"
#include "plan/Reference.h"
#include "plan/Tuning.h"
#include "products/ProductStore.h"

#include <fmt/format.h>

#include <limits>

namespace fftx {
namespace {

std::vector<std::string> valueWarnings(const ValueSurvey& survey, Precision precision) {
    std::vector<std::string> warnings;
    if (survey.nanCount + survey.infiniteCount > 0)
        warnings.push_back(fmt::format(
            "The data holds {} NaN and {} Inf values. Each spoils every bin of its transform. Fill the gaps, or slice "
            "them away.",
            survey.nanCount, survey.infiniteCount));
    if (precision == Precision::Single && survey.peak > std::numeric_limits<float>::max())
        warnings.emplace_back("Some values are too large for single precision and become Inf. Use double.");
    return warnings;
}

class LocalPipeline final : public Pipeline {
public:
    LocalPipeline() { recallFftwWisdom(); }

    Inventory inventory(const Progress&) override { return Hardware::inventory(); }

    RouteReport describe(const Job& job, const Progress&) override {
        const auto [assignment, arrangement] = arranged(job);
        return reportOf(assignment, arrangement);
    }

    RouteReport run(const Job& job, const Progress& progress) override {
        adopt(job, progress);
        if (m_cached.output.isNull())
            computed(progress).finish();
        RouteReport report = reportOf(m_current, m_runner->arrangement());
        report.hasNonFiniteInput = survey().nanCount + survey().infiniteCount > 0;
        for (std::string& warning : valueWarnings(survey(), report.precision))
            report.warnings.push_back(std::move(warning));
        return report;
    }

    Answers answer(const std::vector<Question>& questions, const Progress& progress) override {
        Answers answers;
        const auto origin = [&](const Question& asked) {
            if (const auto* filtered = std::get_if<product::Filtered>(&asked.product.kind))
                return m_filter.frame(*filtered, asked.request, answers.filter, progress);
            if (const auto* reread = std::get_if<product::Reread>(&asked.product.kind); reread && asked.request)
                return reread->frame(*asked.request, progress);
            return frameOfStage(std::get<product::Transformed>(asked.product.kind), asked.request, progress);
        };
        for (const Question& question : questions) {
            progress.throwIfCancelled();
            answers.frames.push_back(m_products.answer(question, origin));
        }
        return answers;
    }

    ErrorReport check(const Job& job, const Progress& progress) override {
        adopt(job, progress);
        if (!m_cached.error) {
            ErrorReport report =
                reference(progress).judge(hostArray(Stage::Output, progress), m_runner->arrangement().recipe.isCoarse);
            progress.throwIfCancelled();
            report.fftwRelativeL2 = reference(progress).fftwError();
            m_cached.error = report;
        }
        return *m_cached.error;
    }

    TimingReport time(const Job& job, const Progress& progress) override {
        adoptForTiming(job, progress);
        progress.report("Timing");
        if (m_current.chosen.backend == Backend::Fftw)
            return timeMeasuredFftw(m_current.request, m_preparer.sourceFor(m_current.prepare, m_current.resolved),
                                    m_preparer.remapFor(m_current.prepare, m_current.resolved), progress)
                .timing;
        Runner& runner = computed(progress);
        m_isComputed = false;
        return runner.time(survey().peak, true, progress);
    }

    ProfileReport profile(const Job& job, const Progress& progress) override {
        adoptForTiming(job, progress);
        Runner& runner = computed(progress);
        progress.report("Timing each kernel");
        m_isComputed = false;
        ProfileReport report = runner.profile(survey().peak, progress);
        if (usesOpenCl(m_current.executor.library->backend())) {
            ClCompute& device = *m_current.chosen.device;
            report.device = device.info();
            if (isRealGpu(device.info()))
                report.peakGflops = m_rates.peakGflops(device, m_current.request.spec.precision, progress);
        }
        return report;
    }

    DeviceRates measureDevice(const DeviceSettings& settings, const Progress& progress) override {
        const HardwareChoice chosen = m_hardware.place({.device = settings.device, .backend = Backend::ClFft}, false);
        return RateMeter::measureAll(*chosen.device, memoryLimitBytesOf(settings), progress);
    }

    FftwTimingReport timeFftw(const Job& job, const Progress& progress) override {
        adoptForTiming(job, progress);
        progress.report("Timing FFTW");
        // FFTW at its best: packed data and no scaling; and c2r in place, as it would otherwise need a copy.
        const Array input = hostArray(Stage::Input, progress);
        RunRequest request = plainRequest(m_current.request.spec, input);
        TransformSpec& spec = request.spec;
        spec.code = {};
        spec.norm = spec.direction == Direction::Forward ? Norm::Backward : Norm::Forward;
        spec.hermitianInput = true;
        request.outputOrder = m_current.request.outputOrder;
        request.placement = spec.kind == Kind::C2R ? Placement::InPlace : m_current.request.placement;
        const FftwBest best = timeMeasuredFftw(request, input, {}, progress);
        return {best.timing.transform, fftwThreadCount(elementCount(spec.shape)), best.planner};
    }

    RouteReport tune(const Job& job, const Progress& progress) override {
        if (Assignment assignment = assigned(job); assignment.awaitsTuning) {
            assignment.request.isolatesBatch = false; // The winner is looked up before the values are seen.
            forgetRun();                              // The candidates need the device's memory.
            m_upload = {};
            m_tuned = {assignment.request, assignment.chosen.device,
                       fftx::tune(assignment.request, assignment.chosen.device, progress)};
        }
        return describe(job, progress);
    }

    std::string kernelSource(const Job& job, const Progress& progress) override {
        const auto [assignment, arrangement] = arranged(job);
        Library& library = *assignment.executor.library;
        std::string text;
        for (const Step& step : arrangement.recipe.steps) {
            progress.report("Compiling for " + library.compute()->limits().name);
            const auto* pass = std::get_if<PassStep>(&step);
            if (const std::string source = pass != nullptr ? library.kernelSource(pass->pass) : ""; !source.empty())
                text += fmt::format("// ===== {} =====\n{}\n", pass->description, source);
        }
        if (text.empty())
            throw Error(ErrorCode::Unsupported,
                        displayName(library.backend()) + " generates no OpenCL source for this job.",
                        "Choose clFFT or VkFFT.");
        return text;
    }

    FilterAnswer filter(const FilterJob& job, const FilterQuery& query, const Progress& progress) override {
        return m_filter.answer(job, query, progress);
    }

    FoldAnswer fold(const Job& job, const FoldRequest& request, const FoldListener& listener,
                    const Progress& progress) override {
        return m_folds.fold(job, request, listener, progress);
    }

    OpenFold openFold(const Job& job, const FoldRequest& request, DType number, const Progress& progress) override {
        return m_folds.open(job, request, number, progress);
    }

private:
    Frame frameOfStage(const product::Transformed& asked, const std::optional<FrameRequest>& request,
                       const Progress& progress) {
        adopt(*asked.job, progress);
        if (!request)
            return Frame::ofWhole(hostArray(asked.stage, progress));
        if (asked.stage != Stage::Difference && m_current.executor.compute().limits().reducesFrames) {
            if (const std::optional<Frame> reduced = computed(progress).reduce(asked.stage == Stage::Input, *request))
                return *reduced;
        }
        return renderFrame(hostArray(asked.stage, progress), *request);
    }

    Assignment assigned(const Job& job) {
        const auto isUneven = [&](const ResolvedJob& resolved) {
            if (!resolved.source.isSameView(m_batch.source) || resolved.spec.axes != m_batch.axes)
                m_batch = {resolved.source, resolved.spec.axes, isUnevenBatch(resolved.source, resolved.spec.axes)};
            return m_batch.isUneven;
        };
        Assignment assignment = assign(job, m_hardware, [&](const Assignment& partial) {
            if (m_tuned.request != partial.request || m_tuned.device != partial.chosen.device || !m_tuned.winner)
                m_tuned = {partial.request, partial.chosen.device,
                           rememberedCandidate(partial.request, partial.chosen.device->info())};
            return m_tuned.winner;
        });
        // Other data keeps the library's own route, which is what a user who times it wants to see.
        assignment.request.isolatesBatch = hasRealBatch(assignment.request.spec) &&
                                           assignment.chosen.backend != Backend::Fftw &&
                                           !assignment.resolved.source.isUnread() && isUneven(assignment.resolved);
        return assignment;
    }

    std::pair<Assignment, Arrangement> arranged(const Job& job) {
        std::pair<Assignment, Arrangement> result;
        withFallback(assigned(job), Purpose::Describe, m_hardware, [&](const Assignment& next) {
            result = {next, arrange(next.request, *next.executor.library)};
        });
        return result;
    }

    void forgetRun() {
        m_cached = {};
        m_runner.reset();
        m_isComputed = false;
    }

    /// Makes the job the current one, on a library that has run it.
    void adopt(const Job& job, const Progress& progress) {
        progress.throwIfCancelled();
        withFallback(assigned(job), Purpose::Transform, m_hardware, [&](const Assignment& next) {
            keepWhatIsSharedWith(next);
            if (!m_runner)
                m_runner = makeRunner(m_current.request, m_current.executor, progress);
            if (m_cached.output.isNull())
                computed(progress);
        });
    }

    void keepWhatIsSharedWith(const Assignment& next) {
        if (!next.sharesPlanWith(m_current))
            forgetRun();
        if (!next.sharesResultWith(m_current)) {
            m_products.keepOnly({});
            m_cached = {};
            m_isComputed = false;
        }
        if (!next.resolved.source.isSameView(m_batch.source))
            m_batch = {};
        if (!next.resolved.source.isSameView(m_current.resolved.source)) {
            m_survey.reset();
            m_filter.keepOnly(next.resolved.source);
        }
        m_current = next;
    }

    /// Hardware is quicker on zeros, so noise stands in for them.
    void adoptForTiming(const Job& job, const Progress& progress) {
        adopt(job, progress);
        if (survey().peak > 0)
            return;
        Job noisy = job;
        noisy.data.values = noiseIn(receivedStorage(job.data.values));
        noisy.transform.precision = m_current.request.spec.precision;
        if (m_current.request.spec.hermitianInput)
            makeHermitian(resolveJob(noisy).source, m_current.request.spec);
        adopt(noisy, progress);
    }

    Runner& computed(const Progress& progress) {
        if (!m_isComputed) {
            progress.report("Transforming");
            const Remap preparation = m_preparer.remapFor(m_current.prepare, m_current.resolved);
            m_runner->prove(preparation, m_upload, progress);
            m_runner->run(m_preparer.sourceFor(m_current.prepare, m_current.resolved), preparation, m_upload, progress);
            m_isComputed = true;
        }
        return *m_runner;
    }

    const Array& hostArray(Stage stage, const Progress& progress) {
        Array& array = stage == Stage::Input    ? m_cached.input
                       : stage == Stage::Output ? m_cached.output
                                                : m_cached.difference;
        if (array.isNull())
            array = stage == Stage::Input    ? computed(progress).input()
                    : stage == Stage::Output ? computed(progress).output()
                                             : reference(progress).difference(hostArray(Stage::Output, progress));
        return array;
    }

    const Reference& reference(const Progress& progress) {
        if (!m_cached.reference)
            m_cached.reference.emplace(m_current.request.spec, hostArray(Stage::Input, progress),
                                       m_current.chosen.device.get(), progress);
        return *m_cached.reference;
    }

    const ValueSurvey& survey() {
        if (!m_survey)
            m_survey = surveyValues(m_current.resolved.source);
        return *m_survey;
    }

    FftwBest timeMeasuredFftw(const RunRequest& request, const Array& source, const Remap& preparation,
                              const Progress& progress) {
        return fftx::timeFftw({request, source, preparation, survey().peak, m_current.chosen.device}, progress);
    }

    struct Tuned {
        RunRequest request;
        std::shared_ptr<ClCompute> device;
        std::optional<Candidate> winner;
    };
    struct SurveyedBatch {
        Array source;
        std::vector<int> axes;
        bool isUneven = false;
    };
    /// What is known about the current job's result.
    struct Cached {
        Array input;
        Array output;
        Array difference;
        std::optional<Reference> reference;
        std::optional<ErrorReport> error;
    };

    Hardware m_hardware;
    FilterSession m_filter{m_hardware};
    FoldSession m_folds{m_hardware};
    RateMeter m_rates;
    Tuned m_tuned;
    SurveyedBatch m_batch;
    Preparer m_preparer;
    Assignment m_current;
    Upload m_upload;
    std::unique_ptr<Runner> m_runner;
    /// Whether the runner holds the current job's result.
    bool m_isComputed = false;
    std::optional<ValueSurvey> m_survey;
    Cached m_cached;
    ProductStore m_products;
};

} // namespace

std::unique_ptr<Pipeline> makeLocalPipeline() {
    return std::make_unique<LocalPipeline>();
}

} // namespace fftx
