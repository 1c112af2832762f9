#include "pipeline/Assignment.h"

#include "analysis/Accuracy.h"
#include "core/DTypes.h"
#include "core/Text.h"
#include "jobs/Preparation.h"
#include "pipeline/DeviceDemands.h"
#include "plan/Hermitian.h"
#include "plan/Tuning.h"

#include <algorithm>

namespace fftx {
namespace {

std::vector<Candidate> alternativesTo(const Candidate& first, const Job& job, const Assignment& assignment) {
    const std::optional<Backend>& named = job.device.backend;
    const bool lacksPrecision = assignment.request.spec.precision == Precision::Double && !assignment.chosen.hasDouble;
    // A self-test must report a failure, not get round it.
    if (job.probe.guarded || !usesOpenCl(first.backend) || named.value_or(Backend::Auto) != Backend::Auto ||
        lacksPrecision || !job.device.tuning.empty())
        return {};
    std::vector<Candidate> candidates{{Backend::ClFft}, {Backend::VkFft}, {Backend::Fftw}};
    std::erase_if(candidates, [&](const Candidate& candidate) {
        // Auto is a choice among OpenCL libraries, and benchmarks list it as one.
        return candidate == first || !isAvailable(candidate.backend) || (named && !usesOpenCl(candidate.backend));
    });
    return candidates;
}

} // namespace

HardwareChoice hardwareForDouble(const Job& job, const HardwareChoice& chosen) {
    const ResolvedJob resolved = resolveJob(job);
    if (chosen.hasDouble || resolved.spec.precision == Precision::Single)
        return chosen;
    if (!job.device.backend && job.device.device.empty() && resolved.spec.code.empty())
        return {.backend = Backend::Fftw,
                .notice = std::string("The device has no double precision") +
                          (job.transform.precision ? "" : ", which this data needs") +
                          ". Using FFTW instead. To run on the device, choose single precision."};
    if (!job.transform.precision && !isFloating(resolved.source.dtype()) && surveyValues(resolved.source).peak > 0x1p24)
        throw Error(ErrorCode::Unsupported, "The device has no double precision, and single cannot hold these counts.",
                    "Use FFTW or another device, or choose single precision to have them rounded.");
    return chosen;
}

Assignment assign(const Job& job, Hardware& hardware,
                  const std::function<std::optional<Candidate>(const Assignment&)>& tuned) {
    resolveJob(job); // Wrong usage is reported before any driver is loaded.
    const std::optional<Candidate> given = givenTuning(job.device);
    Assignment result{.prepare = job.prepare};
    result.chosen = hardwareForDouble(job, hardware.place(job.device, job.transform.hasCustomCode()));
    result.resolved = resolveJob(job, result.chosen.hasDouble);
    const ResolvedJob& resolved = result.resolved;
    if (!result.chosen.notice.empty())
        result.resolved.warnings.push_back(result.chosen.notice);

    RunRequest& request = result.request;
    request = {.spec = resolved.spec,
               .source = Preparer::storageFor(job.prepare, resolved),
               .prepares = preparesValues(job.prepare, resolved),
               .order = resolved.order,
               .outputOrder = resolved.outputOrder,
               .placement = job.transform.placement,
               .complexFormat = job.transform.complexFormat,
               .memoryLimitBytes = memoryLimitBytesOf(job.device),
               .probe = job.probe};
    request.spec.hermitianInput = request.spec.kind == Kind::C2R && !request.prepares &&
                                  resolved.source.shape() == request.spec.inputShape() &&
                                  isHermitian(resolved.source, request.spec);

    Candidate candidate{result.chosen.backend};
    if (candidate.backend == Backend::VkFft)
        candidate.twiddles = job.device.twiddles;
    if (given) {
        candidate = *given;
    } else if (candidate.backend == Backend::Auto) {
        const std::optional<Candidate> winner = tuned(result);
        result.awaitsTuning = !winner;
        candidate = winner.value_or(untunedCandidate());
    }
    result.executor = hardware.executor(candidate, result.chosen);
    result.alternatives = alternativesTo(candidate, job, result);
    return result;
}

RouteReport reportOf(const Assignment& assignment, const Arrangement& arrangement) {
    const Library& library = *assignment.executor.library;
    const bool sendsDataToCode = library.compute()->limits().isHost && !assignment.request.spec.code.empty();
    RouteReport report{.device = library.compute()->limits().name,
                       .backend = library.backend(),
                       .tuning = library.tuning(),
                       .tuningId = tuningIdOf(arrangement.recipe, library),
                       .precision = assignment.request.spec.precision,
                       .route = arrangement.route(),
                       .reason = arrangement.recipe.reason,
                       .inputLayout = arrangement.problem.in.layout,
                       .outputLayout = arrangement.problem.out.layout,
                       .memoryBytes = arrangement.memoryBytes,
                       .usesCallbacks = arrangement.recipe.usesCallbacks,
                       .isStaged = arrangement.recipe.isStaged || sendsDataToCode,
                       .awaitsTuning = assignment.awaitsTuning,
                       .warnings = assignment.resolved.warnings};
    if (arrangement.piece)
        report.steps.push_back("For each piece of " + formatShape(arrangement.piece->spec.shape) + ":");
    for (const Step& step : arrangement.recipe.steps)
        report.steps.push_back(std::visit([](const auto& known) { return known.description; }, step));
    return report;
}

} // namespace fftx
