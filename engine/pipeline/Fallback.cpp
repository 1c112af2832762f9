#include "pipeline/Fallback.h"

#include "plan/Keys.h"
#include "plan/Trial.h"
#include "plan/Verdicts.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

/// Without the build log that may follow it.
std::string headlineOf(const Error& error) {
    std::string line = error.problem().substr(0, error.problem().find('\n'));
    std::ranges::replace(line, '\t', ' ');
    if (line.ends_with(':'))
        line.back() = '.';
    return line;
}

bool stillAnswers(Compute& compute) {
    try {
        compute.finish();
        return true;
    } catch (const Error&) {
        return false;
    }
}

bool anotherLibraryMayHelp(const Error& error, const Assignment& failed, bool isFirstChoice) {
    switch (error.code()) {
    // A lost context would fail them all for the rest of this process. The error has the worker replaced.
    case ErrorCode::Device: return stillAnswers(failed.executor.compute());
    case ErrorCode::Unsupported: return true;
    case ErrorCode::TooLarge: return !isFirstChoice;
    default: return false;
    }
}

Assignment movedTo(Assignment assignment, const Candidate& candidate, Hardware& hardware,
                   const std::vector<std::string>& problems) {
    std::string notice;
    const ComputeLimits& device = deviceOf(assignment.executor, assignment.request.spec);
    const std::string place = " on " + withItsDriver(device);
    for (std::string problem : problems) {
        if (const std::size_t at = problem.find(place);
            at != std::string::npos && notice.find(place) != std::string::npos)
            problem.replace(at, place.size(), " too");
        notice += problem + " ";
    }
    assignment.chosen.notice = notice + "Using " + displayName(candidate.backend) + " instead.";
    assignment.resolved.warnings.push_back(assignment.chosen.notice);
    assignment.chosen.backend = candidate.backend;
    assignment.executor = hardware.executor(candidate, assignment.chosen);
    return assignment;
}

} // namespace

void withFallback(const Assignment& assignment, Purpose purpose, Hardware& hardware,
                  const std::function<void(const Assignment&)>& work) {
    const TransformSpec& spec = assignment.request.spec;
    const ComputeLimits& device = deviceOf(assignment.executor, spec);
    if (device.isHost && assignment.alternatives.empty())
        return work(assignment);
    std::vector<std::string> problems;
    // These may have nothing to do with the library, which only the success of another shows.
    std::vector<std::pair<std::string, TrialVerdict>> suspicions;
    std::exception_ptr firstError;
    for (std::size_t rank = 0; rank <= assignment.alternatives.size(); ++rank) {
        const Assignment next =
            rank == 0 ? assignment : movedTo(assignment, assignment.alternatives[rank - 1], hardware, problems);
        const std::string subject =
            fmt::format("{}{} | {} | {}", purpose == Purpose::Fold ? "fold " : "", purpose == Purpose::Filter,
                        keyOf(*next.executor.library), keyOf(next.request));
        const std::string knownProblem = verdictOn(device, subject).value_or(TrialVerdict{}).problem;
        if (!knownProblem.empty() && rank < assignment.alternatives.size()) {
            problems.push_back(knownProblem);
            continue;
        }
        try {
            namingTheDriver(next.executor, spec, [&] { work(next); });
            if (!knownProblem.empty() && purpose != Purpose::Describe)
                recordVerdict(device, subject, {});
            for (const auto& [suspect, verdict] : suspicions)
                recordVerdict(device, suspect, verdict);
            return;
        } catch (const Error& error) {
            if (!anotherLibraryMayHelp(error, next, rank == 0))
                throw;
            firstError = firstError ? firstError : std::current_exception();
            problems.push_back(headlineOf(error));
            // A build can fail for want of disk or memory, and is quick to try again.
            if (dynamic_cast<const WrongValues*>(&error) != nullptr)
                recordVerdict(device, subject, {problems.back()});
            else
                suspicions.emplace_back(subject, TrialVerdict{problems.back(), false});
        }
    }
    std::rethrow_exception(firstError);
}

} // namespace fftx
