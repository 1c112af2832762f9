#include "formats/FilterRun.h"

#include "filter/Kernels.h"
#include "formats/Save.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

class FilterRunner {
public:
    FilterRunner(const FilterRequest& request, Pipeline& pipeline, const Progress& progress)
        : m_request(request), m_pipeline(pipeline), m_progress(progress) {}

    FilterRun run() {
        if (std::optional<FilterRun> streamed = inBlocks())
            return std::move(*streamed);
        return withObstacleNamed(m_obstacle, [&] { return inMemory(); });
    }

private:
    FilterJob chosenJob(const Job& loaded) {
        m_origin = {m_request.settings.source, m_loader.latestInfo(), m_request.settings.view.centreFrequency};
        return filterJobOf(loaded, m_request.adjusted ? m_request.adjusted(m_origin.info, loaded) : m_request.settings);
    }

    FilterJob withOperand(const FilterJob& chosen) const {
        return loadFilterJob(chosen.job, chosen.settings, m_progress, m_origin.info.excerpt);
    }

    FilterStreaming streamingOf(const FilterJob& job) const {
        if (m_request.comparesMethods)
            return {"the methods are timed on all the data"};
        if (!m_request.output.empty() && isPicture(resultFormatFor(m_request.output, job)))
            return {"the result is a picture"};
        return filterStreamingOf(job);
    }

    std::optional<FilterRun> inBlocks() {
        const std::optional<Job> loaded = m_loader.streamedJob(m_request.settings, m_progress);
        if (!loaded || !isWorthStreaming(loaded->data))
            return std::nullopt;
        FilterRun run{chosenJob(*loaded)};
        if (slidesKernel(operationOf(run.job.settings)))
            run.job = withOperand(run.job);
        const FilterStreaming& streaming = run.streaming.emplace(streamingOf(run.job));
        if (!streaming.obstacle.empty()) {
            m_obstacle = fmt::format("The filter cannot work in blocks, since {}.", streaming.obstacle);
            return std::nullopt;
        }
        try {
            save(run, [&](const BlockVisitor& visit) {
                run.report = filterInBlocks(run.job, m_pipeline, visit, m_progress);
            });
        } catch (const NeedsResidentData& error) {
            m_obstacle = error.problem();
            return std::nullopt;
        }
        return run;
    }

    FilterRun inMemory() {
        const FilterJob chosen = chosenJob(m_loader.job(m_request.settings, m_progress));
        m_loader.forget();
        FilterRun run{withOperand(chosen)};
        if (!m_request.output.empty())
            resultFormatFor(m_request.output, run.job);

        using enum ConvolutionMethod;
        FilterQuery query{.fetchesResult = true, .comparesMethods = true};
        if (m_request.comparesMethods)
            query.methodsToTime = {Fft, Direct, Separable};
        if (run.job.job.device.backend == Backend::Auto)
            m_pipeline.tune(jobForFilter(run.job), m_progress);
        const FilterAnswer answer = m_pipeline.filter(run.job, query, m_progress);
        m_progress.throwIfCancelled();
        run.report = answer.report;
        save(run, asOneBlock(answer.result));
        return run;
    }

    void save(FilterRun& run, const BlockProducer& result) const {
        if (m_request.output.empty())
            return result([](const Shape&, const Array&) {});
        std::vector<std::string> warnings = saveFiltered(m_request.output, run.job, m_origin, result);
        std::ranges::move(warnings, std::back_inserter(run.report.warnings));
    }

    const FilterRequest& m_request;
    Pipeline& m_pipeline;
    const Progress& m_progress;
    Loader m_loader{WorkingCopies::Filter};
    ResultOrigin m_origin;
    /// Why long data was not streamed, as a sentence.
    std::string m_obstacle;
};

} // namespace

FilterRun runFilter(const FilterRequest& request, Pipeline& pipeline, const Progress& progress) {
    return FilterRunner(request, pipeline, progress).run();
}

std::string streamingInWords(const FilterStreaming& streaming, const std::string& frequencyUnit) {
    const std::optional<double>& resolution = streaming.resolution;
    return fmt::format("in blocks of {} samples{}", streaming.cutting.blockLength,
                       resolution ? fmt::format(", at a resolution of {:.3g} {}", *resolution, frequencyUnit) : "");
}

} // namespace fftx
