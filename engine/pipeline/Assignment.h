#pragma once

#include "jobs/Job.h"
#include "pipeline/Hardware.h"
#include "plan/Arrangement.h"

namespace fftx {

/// A job, with the library that will run it and the request that it gets.
struct Assignment {
    PrepareSettings prepare;
    ResolvedJob resolved;
    RunRequest request;
    HardwareChoice chosen;
    Executor executor;
    bool awaitsTuning = false;
    /// What to try next, in order, if that library fails on the device. None if the user named it.
    std::vector<Candidate> alternatives;

    bool sharesPlanWith(const Assignment& other) const {
        return request == other.request && executor == other.executor;
    }
    bool sharesResultWith(const Assignment& other) const {
        return sharesPlanWith(other) && prepare == other.prepare && resolved.source.isSameView(other.resolved.source);
    }
};

/// Where to run a job that is double by default, once it has been placed on a device without double. If the user named
/// no hardware, it goes to FFTW. Otherwise it stays and is rounded, but throws if that would change whole numbers.
HardwareChoice hardwareForDouble(const Job& job, const HardwareChoice& chosen);

/// `tuned` gives the winner for Backend::Auto, if there is one yet; it sees all but the executor.
Assignment assign(const Job& job, Hardware& hardware,
                  const std::function<std::optional<Candidate>(const Assignment&)>& tuned);

RouteReport reportOf(const Assignment& assignment, const Arrangement& arrangement);

} // namespace fftx
