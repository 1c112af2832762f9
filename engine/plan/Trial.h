#pragma once

#include "plan/Program.h"

// Drivers miscompile and skip work without a word. So each kernel runs on noise once, on the driver in use, and is
// compared with the host before anything that it makes is believed.
namespace fftx {

/// The device finished a trial, with other values than the host's.
class WrongValues : public Error {
public:
    using Error::Error;
};

/// Unless `subject` has passed on this driver, calls `relativeError` with a seed that is the subject's own, so that
/// nothing left in the device's memory can pass for its result. Throws WrongValues if that is over the limit.
void proveOnce(const ComputeLimits& device, const std::string& subject, double limit,
               const std::function<double(std::uint64_t seed)>& relativeError);

/// A compiled recipe, with the preparation that makes its input from a source.
struct TrialPlan {
    const Executor& executor;
    const Problem& problem;
    const Recipe& recipe;
    const Storage& source;
    const Remap& preparation;
};

/// Runs a plan on a source and returns its output. The host cannot run custom code, so `code` is set to a known one
/// where the plan has any, and a twin of the plan with that code is to run in its place.
using TrialRun = std::function<Array(Array source, const Remap& preparation, const std::optional<DeviceCode>& code)>;

/// At its full size, against FFTW. A plan that runs on the host alone needs no proof.
void provePlan(const TrialPlan& plan, const TrialRun& run, const Progress& progress);

/// Compiles a recipe, and proves it on buffers of its own.
Program provenProgram(const Problem& problem, const Recipe& recipe, const Executor& executor, const Progress& progress);

/// Whether to reduce such a frame on the device: it is worth it there, and its kernel has passed a trial.
bool mayReduceFrame(Compute& compute, const Storage& storage, const FrameRequest& request);

/// Where an executor's kernels run.
const ComputeLimits& deviceOf(const Executor& executor, const TransformSpec& spec);

/// "NVIDIA H100, with the driver NVIDIA CUDA 580.178.04"
std::string withItsDriver(const ComputeLimits& device);
/// Calls `work`. The message of a fault of the device then starts with the library, the device and its driver.
void namingTheDriver(const Executor& executor, const TransformSpec& spec, const std::function<void()>& work);

} // namespace fftx
