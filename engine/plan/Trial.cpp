#include "plan/Trial.h"

#include "analysis/Accuracy.h"
#include "backends/fftw/Fftw.h"
#include "core/Backends.h"
#include "core/Layouts.h"
#include "core/Spec.h"
#include "plan/Hermitian.h"
#include "plan/Keys.h"
#include "plan/Noise.h"
#include "plan/Planes.h"
#include "plan/Reference.h"
#include "plan/Runner.h"
#include "plan/Verdicts.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

/// FFTW works in the plan's own precision, and preparation rounds too. One lost element in 2^31 still exceeds this.
constexpr double trialAllowance = 4;

std::string subjectOf(const TrialPlan& plan) {
    const Remap& preparation = plan.preparation;
    std::string subject =
        fmt::format("{} | {} | {} | {} | {} | in place {} | trend {} |", keyOf(*plan.executor.library),
                    keyOf(plan.problem.spec), keyOf(plan.source), keyOf(plan.problem.in), keyOf(plan.problem.out),
                    plan.problem.inPlace, !preparation.trend.coefficients.isNull());
    for (int axis = 0; axis < plan.source.layout.rank(); ++axis)
        subject += fmt::format(" {:d}{:d}", preparation.rollOf(axis) != 0, preparation.hasFactor(axis));
    for (const Step& step : plan.recipe.steps)
        subject += " | " + std::visit([](const auto& known) { return known.description; }, step);
    return subject;
}

/// The same kernel with tables of noise: the user's may be zero or NaN, and would prove nothing.
Remap withNoisyTables(Remap preparation, const Shape& shape, std::uint64_t seed) {
    for (Array& table : preparation.factors) {
        if (!table.isNull())
            table = noiseIn(receivedStorage(table), ++seed);
    }
    if (Array& trend = preparation.trend.coefficients; !trend.isNull()) {
        // Together they stay under a quarter, so that they neither cancel the source nor drown it.
        const Array weights = noiseIn({DType::Float64, Layout::packed(trend.shape())}, ++seed);
        const Index terms = trend.shape()[1];
        for (Index i = 0; i < weights.size(); ++i)
            weights.data<double>()[i] /= static_cast<double>(4 * terms * (i % terms == 0 ? 1 : shape[i % terms - 1]));
        trend = weights.copy(trend.dtype());
    }
    return preparation;
}

Array trialSource(const TrialPlan& plan, std::uint64_t seed) {
    Array noise = noiseIn(plan.source, seed);
    if (plan.problem.spec.hermitianInput && plan.problem.spec.kind == Kind::C2R)
        makeHermitian(noise, plan.problem.spec);
    return noise;
}

Array outputOnHost(const TrialPlan& plan, const Array& source, const Remap& preparation) {
    RunRequest request = plainRequest(plan.problem.spec, source);
    request.spec.code = {};
    request.prepares = true;
    request.placement = Placement::InPlace;
    const std::unique_ptr<Runner> runner = makeRunner(request, {makeFftw(FftwPlanner::Estimate), {}});
    Upload upload;
    runner->run(source, preparation, upload, {});
    return runner->output();
}

Memory allocateFor(Compute& compute, std::initializer_list<Storage> storages) {
    Index bytes = 0;
    for (const Storage& storage : storages)
        bytes = std::max(bytes, bufferBytes(storage));
    return {compute.allocate(bytes),
            std::ranges::any_of(storages, &Storage::planar) ? compute.allocate(bytes) : nullptr};
}

double frameError(Compute& compute, Storage storage, Quantity quantity, bool isTrace, std::uint64_t seed) {
    // A trace's cells, and an image's count of them, are more than one work group covers.
    const Shape shape{6, 1500};
    storage.layout = Layout::packed(shape);
    const FrameRequest request{.section = {{{shape[0]}, {shape[1], 700}}, 1, isTrace ? -1 : 0},
                               .quantity = quantity,
                               .x = {0, shape[1]},
                               .y = {0, isTrace ? 1 : shape[0]},
                               .width = isTrace ? 5 : 100,
                               .height = isTrace ? 1 : 3};
    const Array noise = noiseIn(storage, seed);
    const Memory memory = allocateFor(compute, {storage});
    sendTo(compute, noise, memory, storage.planar);
    const Frame actual = compute.reduce(memory, storage, request);
    const Frame expected = renderFrame(noise, request);
    return deviationOf(actual.values, expected.values).relativeL2 +
           (expected.companion.isNull() ? 0 : deviationOf(actual.companion, expected.companion).relativeL2);
}

} // namespace

void proveOnce(const ComputeLimits& device, const std::string& subject, double limit,
               const std::function<double(std::uint64_t)>& relativeError) {
    if (const std::optional<TrialVerdict> verdict = verdictOn(device, subject); verdict && verdict->problem.empty())
        return;
    const double error = relativeError(std::hash<std::string>()(subject));
    if (!(error <= limit))
        throw WrongValues(
            ErrorCode::Device,
            fmt::format("A trial against the processor gave wrong values: {}.",
                        std::isfinite(error)
                            ? fmt::format("a relative error of {:.2g}, where {:.2g} is allowed", error, limit)
                            : "NaN or Inf"),
            "Update the driver, or choose another library or device.");
    recordVerdict(device, subject, {});
}

void provePlan(const TrialPlan& plan, const TrialRun& run, const Progress& progress) {
    const TransformSpec& spec = plan.problem.spec;
    const ComputeLimits& device = deviceOf(plan.executor, spec);
    if (device.isHost)
        return;
    const double limit = trialAllowance * errorLimit(spec, plan.recipe.isCoarse);
    proveOnce(device, subjectOf(plan), limit, [&](std::uint64_t seed) {
        progress.report("Checking the plan on " + device.name);
        const Remap preparation = withNoisyTables(plan.preparation, plan.source.layout.shape, seed);
        Remap onHost = preparation;
        std::optional<DeviceCode> code;
        if (!spec.code.empty()) {
            const bool hasPre = !spec.code.pre.empty();
            const bool hasPost = !spec.code.post.empty();
            code = {hasPre ? "v *= user[0];" : "", hasPost ? "v *= user[1];" : "", {2, 4}, spec.code.useCallbacks};
            onHost.scale *= (hasPre ? 2 : 1) * (hasPost ? 4 : 1);
        }
        Array source = trialSource(plan, seed);
        const Array expected = outputOnHost(plan, source, onHost);
        progress.throwIfCancelled();
        return deviationOf(run(std::move(source), preparation, code), expected).relativeL2;
    });
}

Program provenProgram(const Problem& problem, const Recipe& recipe, const Executor& executor,
                      const Progress& progress) {
    Compute& compute = executor.compute();
    GuardedAllocator allocator(executor.library->compute(), false);
    Program program(recipe, executor, allocator, progress);
    const auto run = [&](const Array& source, const Remap&, const std::optional<DeviceCode>& code) {
        std::optional<Program> twin;
        if (code) {
            Problem known = problem;
            known.spec.code = *code;
            twin.emplace(makeRecipe(known, *executor.library), executor, allocator, progress);
        }
        const Memory in = allocateFor(compute, {problem.in, problem.inPlace ? problem.out : problem.in});
        const Memory out = problem.inPlace ? in : allocateFor(compute, {problem.out});
        sendTo(compute, source, in, problem.in.planar);
        (twin ? *twin : program).enqueue(in, out);
        return fetchFrom(compute, out, problem.out, nearestOrder(problem.out.layout));
    };
    provePlan({executor, problem, recipe, problem.in, {}}, run, progress);
    return program;
}

bool mayReduceFrame(Compute& compute, const Storage& storage, const FrameRequest& request) {
    const ComputeLimits& device = compute.limits();
    if (!device.reducesFrames)
        return false;
    const bool isTrace = request.section.yAxis < 0;
    const std::string subject = fmt::format("frame {} {} {} {}", static_cast<int>(storage.dtype), storage.planar,
                                            static_cast<int>(request.quantity), isTrace);
    if (const std::optional<TrialVerdict> verdict = verdictOn(device, subject))
        return verdict->problem.empty();
    try {
        // The largest values of the noise are close to 0 dB, where one rounding is a large share.
        proveOnce(device, subject, request.quantity == Quantity::Decibels ? 1e-3 : 1e-5,
                  [&](std::uint64_t seed) { return frameError(compute, storage, request.quantity, isTrace, seed); });
        return true;
    } catch (const Error& error) {
        if (error.code() != ErrorCode::Device)
            throw;
        recordVerdict(device, subject, {error.problem(), false});
        return false;
    }
}

const ComputeLimits& deviceOf(const Executor& executor, const TransformSpec& spec) {
    const ComputeLimits& limits = executor.compute().limits();
    return limits.isHost && !spec.code.empty() && executor.codeDevice ? executor.codeDevice->limits() : limits;
}

std::string withItsDriver(const ComputeLimits& device) {
    return device.name + ", with the driver " + device.driver;
}

void namingTheDriver(const Executor& executor, const TransformSpec& spec, const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        const ComputeLimits& device = deviceOf(executor, spec);
        if (error.code() != ErrorCode::Device || device.isHost)
            throw;
        const std::string problem =
            fmt::format("{} failed on {}. {}",
                        executor.compute().limits().isHost ? "Custom code" : displayName(executor.library->backend()),
                        withItsDriver(device), error.problem());
        if (dynamic_cast<const WrongValues*>(&error) != nullptr)
            throw WrongValues(error.code(), problem, error.advice());
        throw Error(error.code(), problem, error.advice());
    }
}

} // namespace fftx
