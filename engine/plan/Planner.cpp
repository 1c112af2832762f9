#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Names.h"
#include "core/Spec.h"
#include "plan/RecipeBuilder.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

void addTask(RecipeBuilder& builder, Task task);

/// Transforms of length 1 change nothing, and libraries mishandle them.
Task withoutTrivialAxes(Task task) {
    if (task.kind != Kind::C2C && task.shape[task.axes.back()] == 1) {
        task.kind = Kind::C2C; // What remains is a cast, or taking the real part.
        task.needsProjection = false;
    }
    std::erase_if(task.axes, [&](int axis) { return task.shape[axis] == 1; });
    return task;
}

/// Libraries pair rows that follow each other, so an even number of them that lie together keeps to its own transform.
bool pairsMaySpanTransforms(const Task& task) {
    const auto isTransformedAxis = [&](int axis) { return std::ranges::count(task.axes, axis) > 0; };
    const auto liesTogether = [&](const Operand& side) {
        std::vector<int> order = axesByStride(side.storage.layout);
        std::erase_if(order, [&](int axis) { return task.shape[axis] == 1; });
        return std::ranges::is_partitioned(order, std::not_fn(isTransformedAxis));
    };
    const bool hasEvenRows =
        std::any_of(task.axes.begin(), task.axes.end() - 1, [&](int axis) { return task.shape[axis] % 2 == 0; });
    return !hasEvenRows || !liesTogether(task.in) || !liesTogether(task.out);
}

/// "Axis 0 (309) has the prime factor 103, ..."; empty if a pass of this kind can hold the axis.
std::string axisProblem(const RecipeBuilder& builder, const Task& task, int axis, Kind kind) {
    const bool isHalved = kind != Kind::C2C && axis == task.axes.back();
    const std::string problem =
        isHalved && builder.isolatesBatch() && builder.library().pairsRealRows(kind) && pairsMaySpanTransforms(task)
            ? "is real, and its rows would be transformed in pairs"
            : builder.library().lengthProblem(task.shape[axis], kind, isHalved, builder.precision());
    return problem.empty() ? "" : fmt::format("Axis {} ({}) {}.", axis, task.shape[axis], problem);
}

int rankLimit(const RecipeBuilder& builder, const Task& task, const std::vector<int>& axes) {
    int most = maxRank;
    for (const int axis : axes)
        most = std::min(most, builder.library().maxRankWith(task.shape[axis]));
    return most;
}

/// Why the task cannot be one pass; empty if it can.
std::string passProblem(const RecipeBuilder& builder, const Task& task) {
    for (const int axis : task.axes) {
        if (std::string problem = axisProblem(builder, task, axis, task.kind); !problem.empty())
            return problem;
    }
    const int most = rankLimit(builder, task, task.axes);
    return static_cast<int>(task.axes.size()) <= most
               ? ""
               : fmt::format("{} transforms at most {} such {} at once.", displayName(builder.library().backend()),
                             most, most == 1 ? "axis" : "axes");
}

Operand acquireLike(RecipeBuilder& builder, DType dtype, const Shape& shape, const Operand& like) {
    return builder.acquire(dtype, packedAlong(shape, axesByStride(like.storage.layout)));
}

void addCopy(RecipeBuilder& builder, const Task& task) {
    Operand from = task.in;
    if (task.in.slot == task.out.slot && task.in.storage != task.out.storage) {
        from = acquireLike(builder, task.in.storage.dtype, task.shape, task.in);
        builder.addRemap("Gather into a packed buffer", task.in, from);
    }
    builder.addRemap("Copy: a transform of one point changes nothing", from, task.out, task.scale);
}

/// Groups of axes that each make one task. A halved axis is last in the first group.
std::vector<std::vector<int>> splitAxes(const RecipeBuilder& builder, const Task& task) {
    std::vector<std::vector<int>> groups;
    std::vector<int> order = axesByStride(task.in.storage.layout);
    std::ranges::reverse(order);
    bool lastIsOpen = false;
    if (task.kind != Kind::C2C) {
        groups.push_back({task.axes.back()});
        std::erase(order, task.axes.back());
        lastIsOpen = task.kind == Kind::R2C && axisProblem(builder, task, task.axes.back(), task.kind).empty();
    }
    for (const int axis : order) {
        if (std::ranges::count(task.axes, axis) == 0)
            continue;
        if (lastIsOpen &&
            std::ssize(groups.back()) <
                std::min(rankLimit(builder, task, groups.back()), rankLimit(builder, task, {axis})) &&
            axisProblem(builder, task, axis, groups.size() == 1 ? task.kind : Kind::C2C).empty()) {
            groups.back().insert(groups.back().begin(), axis);
        } else {
            groups.push_back({axis});
            lastIsOpen = axisProblem(builder, task, axis, Kind::C2C).empty();
        }
    }
    return groups;
}

void addSplit(RecipeBuilder& builder, const Task& task) {
    std::vector<std::vector<int>> groups = splitAxes(builder, task);
    if (task.kind == Kind::C2R)
        std::ranges::reverse(groups);
    const Shape complexShape = task.kind == Kind::C2R ? task.inShape() : task.outShape();
    const Operand work = acquireLike(builder, complexType(builder.precision()), complexShape, task.in);
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const bool isFirst = i == 0;
        const bool isLast = i + 1 == groups.size();
        const bool isReal = task.kind == Kind::R2C ? isFirst : task.kind == Kind::C2R && isLast;
        addTask(builder, {.kind = isReal ? task.kind : Kind::C2C,
                          .direction = task.direction,
                          .shape = isReal ? task.shape : complexShape,
                          .axes = groups[i],
                          .in = isFirst ? task.in : work,
                          .out = isLast ? task.out : work,
                          .scale = isLast ? task.scale : 1,
                          .needsProjection = isReal && task.kind == Kind::C2R});
    }
    builder.release(work);
}

void addTask(RecipeBuilder& builder, Task task) {
    task = withoutTrivialAxes(std::move(task));
    if (task.axes.empty())
        return addCopy(builder, task);
    const std::string problem = passProblem(builder, task);
    if (problem.empty())
        return addFittedPass(builder, task);
    if (task.kind == Kind::C2C && task.axes.size() == 1) {
        builder.noteRoute(Route::ChirpZ, problem);
        return addChirpZ(builder, task);
    }
    builder.noteRoute(Route::Split, problem);
    if (task.axes.size() > 1)
        return addSplit(builder, task);
    // One real axis that the library cannot take as such becomes a complex one.
    task.doublesHalfSpectrum = task.kind == Kind::C2R;
    task.kind = Kind::C2C;
    addTask(builder, task);
}

bool addWithCallbacks(RecipeBuilder& builder, const Task& whole, const std::optional<ElementCode>& pre,
                      const std::optional<ElementCode>& post) {
    const Task task = withoutTrivialAxes(whole);
    if (task.axes.empty() || !passProblem(builder, task).empty())
        return false;
    std::optional<PassStep> step = directPass(builder, task);
    if (!step || !step->loops.empty() || !builder.library().runsCallbacks(step->pass) ||
        (task.scale != 1 && !builder.library().appliesScale(step->pass)))
        return false;
    if (pre)
        step->pass.pre = {*pre, task.in.storage.layout};
    if (post)
        step->pass.post = {*post, task.out.storage.layout};
    builder.addPass(*step);
    return true;
}

std::optional<ElementCode> elementCode(const TransformSpec& spec, const char* name, const std::string& statements,
                                       const Shape& lengths) {
    if (statements.empty())
        return std::nullopt;
    if (spec.code.user.empty() && statements.find("user[") != std::string::npos)
        throw Error(ErrorCode::Usage, fmt::format("The {} code reads user[], but there is no user data.", name),
                    "Give a file with --user-data.");
    const DType real = realType(spec.precision);
    return ElementCode{name, statements, lengths,
                       spec.code.user.empty()
                           ? Array::zeros(real, {1})
                           : Array::wrap(spec.code.user.data(), {std::ssize(spec.code.user)}).copy(real)};
}

} // namespace

std::optional<ElementCode> preCodeOf(const TransformSpec& spec) {
    return elementCode(spec, "pre", spec.code.pre, spec.inputShape());
}
std::optional<ElementCode> postCodeOf(const TransformSpec& spec) {
    return elementCode(spec, "post", spec.code.post, spec.outputShape());
}

const Pass* onlyPassOf(const Recipe& recipe) {
    const auto isPass = [](const Step& step) { return std::holds_alternative<PassStep>(step); };
    if (std::ranges::count_if(recipe.steps, isPass) != 1)
        return nullptr;
    return &std::get<PassStep>(*std::ranges::find_if(recipe.steps, isPass)).pass;
}

std::string tuningIdOf(const Recipe& recipe, const Library& library) {
    const Pass* const pass = onlyPassOf(recipe);
    return pass != nullptr ? library.tuningIdFor(*pass) : library.tuningId();
}

Recipe makeRecipe(const Problem& problem, const Library& library) {
    const TransformSpec& spec = problem.spec;
    const ComputeLimits& limits = library.compute()->limits();
    library.requireFeasible(spec);
    if (spec.precision == Precision::Double && !limits.hasDouble)
        throw Error(ErrorCode::Unsupported, limits.name + " has no double precision.",
                    "Use single precision, another device or FFTW.");
    if (spec.precision == Precision::Extended && !limits.isHost)
        throw Error(ErrorCode::Unsupported, "Only FFTW has extended precision.", "Use single or double.");

    TransformSpec whole = spec;
    if (!problem.wholeShape.empty())
        whole.shape = problem.wholeShape;
    const std::optional<ElementCode> pre = preCodeOf(whole);
    const std::optional<ElementCode> post = postCodeOf(whole);
    Task task{spec.kind,
              spec.direction,
              spec.shape,
              spec.axes,
              {InputSlot, problem.in},
              {problem.inPlace ? InputSlot : OutputSlot, problem.out},
              normScale(spec),
              spec.kind == Kind::C2R && (!spec.hermitianInput || pre)};

    RecipeBuilder builder(library, spec.precision, problem.isolatesBatch && hasRealBatch(spec));
    const bool wantsCallbacks = (pre || post) && spec.code.useCallbacks && whole.shape == spec.shape;
    if (wantsCallbacks && addWithCallbacks(builder, task, pre, post))
        return builder.finish();
    if (pre) {
        const Operand changed =
            problem.inPlace ? task.in : acquireLike(builder, spec.inputType(), spec.inputShape(), task.in);
        builder.addRemap("Run the pre code as a kernel", task.in, changed).remap.code = pre;
        task.in = changed;
    }
    addTask(builder, task);
    if (post)
        builder.addRemap("Run the post code as a kernel", task.out, task.out).remap.code = post;
    return builder.finish();
}

} // namespace fftx
