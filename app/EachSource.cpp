#include "EachSource.h"

#include "worker/WorkerPipeline.h"

#include <fmt/format.h>

#include <filesystem>
#include <set>

namespace fftx {
namespace {

std::string outputPathFor(std::string pattern, const Settings& settings, bool isOneOfMany) {
    constexpr std::string_view placeholder = "{name}";
    const std::string& source = settings.source.path;
    const std::string name =
        source.empty() ? settings.source.generator.name : std::filesystem::path(source).stem().string();
    if (const std::size_t at = pattern.find(placeholder); at != std::string::npos)
        return pattern.replace(at, placeholder.size(), name);
    if (!isOneOfMany || pattern.empty())
        return pattern;
    return pattern.insert(pattern.size() - std::filesystem::path(pattern).extension().string().size(), "-" + name);
}

/// Before any work, so that no file is lost to another's output.
void refuseOverwrites(const std::vector<std::string>& sources, const std::vector<std::string>& outputs) {
    const auto identity = [](const std::string& path) {
        std::error_code ignored;
        const std::filesystem::path resolved =
            std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
        return resolved.empty() ? path : resolved.string();
    };
    std::set<std::string> inputs;
    std::set<std::string> written;
    for (const std::string& source : sources)
        inputs.insert(identity(source));
    for (const std::string& output : outputs) {
        if (output.empty())
            continue;
        if (inputs.contains(identity(output)))
            throw Error(ErrorCode::Usage, fmt::format("The output '{}' would replace an input.", output),
                        "Choose another name.");
        if (!written.insert(identity(output)).second) {
            throw Error(ErrorCode::Usage, fmt::format("Two files would both be saved as '{}'.", output),
                        "Handle files of the same name in separate commands.");
        }
    }
}

/// Only OpenCL needs the shelter of a worker process.
bool needsWorker(const Settings& settings) {
    return settings.device.backend != Backend::Fftw || hasCustomCode(settings);
}

} // namespace

ResultMaker::ResultMaker(const Settings& settings, const std::optional<Settings>& pinned)
    : m_pipeline(needsWorker(settings) || (pinned && needsWorker(*pinned)) ? makeWorkerPipeline()
                                                                           : makeLocalPipeline()),
      m_progress(consoleProgress()) {}

Result ResultMaker::make(const Settings& settings, Json& summary) {
    const auto [result, route] =
        computeResult(*m_pipeline, Loader().job(settings, m_progress), settings.view.plots, m_progress);
    printWarnings(route.warnings);
    summary["shape"] = result.resolved.spec.inputShape();
    summary["device"] = route.device;
    summary["backend"] = nameOf(route.backend);
    summary["warnings"] = route.warnings;
    return result;
}

bool ResultMaker::check(const Result& result, Json& summary) {
    const ErrorReport error = m_pipeline->check(result.job, m_progress);
    summary["error"] = {
        {"relative_l2", error.relativeL2}, {"max_abs", error.maxAbs}, {"limit", error.limit}, {"pass", error.pass}};
    if (!error.pass)
        printWarnings({fmt::format("The relative error, {:.2g}, is outside its limit of {:.2g}.", error.relativeL2,
                                   error.limit)});
    return error.pass;
}

bool hasInvalidBins(const Result& result) {
    std::vector<Slice> firstBins(result.output.rank());
    for (int axis : result.resolved.spec.axes)
        firstBins[axis].stop = 1;
    const Array bins = result.output.sliced(firstBins).copy(DType::Complex128);
    return !std::ranges::all_of(
        std::span(bins.data<std::complex<double>>(), bins.size()),
        [](std::complex<double> bin) { return std::isfinite(bin.real()) && std::isfinite(bin.imag()); });
}

int forEachSource(const Invocation& invocation, const SourceHandler& handle) {
    const bool areMany = invocation.operands.size() > 1;
    std::vector<Settings> sources(areMany ? invocation.operands.size() : 1, invocation.settings);
    std::vector<std::string> outputs;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (areMany)
            sources[i].source.path = invocation.operands[i];
        outputs.push_back(outputPathFor(invocation.option("output"), sources[i], areMany));
    }
    refuseOverwrites(invocation.operands, outputs);

    int status = ExitDone;
    Json summaries = Json::array();
    for (std::size_t i = 0; i < sources.size(); ++i) {
        Json summary = Json::object();
        if (!sources[i].source.path.empty())
            summary["file"] = sources[i].source.path;
        try {
            const int outcome = handle(sources[i], outputs[i], summary);
            status = status == ExitDone ? outcome : status;
            if (!outputs[i].empty())
                summary["output"] = outputs[i];
        } catch (const Error& error) {
            if (!areMany || error.code() == ErrorCode::Cancelled)
                throw;
            fmt::print(stderr, "Error: {}: {}\n", sources[i].source.path, error.what());
            summary["failure"] = error.what();
            status = ExitFailed;
        }
        summaries.push_back(std::move(summary));
    }
    if (invocation.json)
        printJson(areMany ? Json{{"files", summaries}} : summaries.front());
    return status;
}

} // namespace fftx
