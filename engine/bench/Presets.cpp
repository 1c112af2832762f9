#include "bench/Presets.h"

#include "bench/RandomShapes.h"
#include "core/Lengths.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "formats/Load.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace fftx {
namespace {

using Problems = std::vector<SweepProblem>;

/// The default ladders of lengths and batches stop at this many elements, or at the user's own if that is more.
constexpr Index ladderElements = Index{1} << 24;

std::vector<int> lastAxes(const Shape& shape, int count) {
    std::vector<int> axes(count);
    std::iota(axes.begin(), axes.end(), static_cast<int>(shape.size()) - count);
    return axes;
}

std::string labelOf(const BenchRow& row, bool showsLayout) {
    const TransformSpec& spec = row.spec;
    const bool isInverse = spec.kind == Kind::C2C && spec.direction == Direction::Inverse;
    std::string label = fmt::format("{}{} {} ", isInverse ? "inverse " : "", nameOf(spec.kind), nameOf(spec.precision));
    const int rank = static_cast<int>(spec.axes.size());
    if (showsLayout || spec.axes != lastAxes(spec.shape, rank))
        label += fmt::format("{} axes {}", formatShape(spec.shape), fmt::join(spec.axes, ","));
    else
        label += (batchCount(spec) > 1 ? fmt::format("{} of ", batchCount(spec)) : "") +
                 formatShape({spec.shape.end() - rank, spec.shape.end()});
    if (showsLayout || row.order != Order::C || row.outputOrder != Order::C)
        label += fmt::format(" {} to {}", nameOf(row.order), nameOf(row.outputOrder));
    return label + (row.placement == Placement::InPlace ? " in place" : "");
}

SweepProblem problemOf(const Settings& settings, const TransformSpec& spec, Order order) {
    BenchRow row{.spec = spec,
                 .order = order,
                 .outputOrder = settings.transform.outputOrder.value_or(order),
                 .placement = settings.transform.placement,
                 .length = spec.shape[spec.axes.back()]};
    row.label = labelOf(row, false);
    return {row, settings};
}

/// The transform on noise, with the layout and norm of `like`.
SweepProblem noiseProblem(const TransformSettings& like, TransformSpec spec) {
    spec.direction = like.inverse ? Direction::Inverse : Direction::Forward;
    spec.code = {};
    spec = normalized(spec);
    Settings settings{.source = {.generator = {"noise", {}}, .shape = spec.inputShape()},
                      .transform = {.kind = spec.kind,
                                    .inverse = like.inverse && spec.kind == Kind::C2C,
                                    .axes = spec.axes,
                                    .precision = spec.precision,
                                    .norm = like.norm,
                                    .order = like.order,
                                    .outputOrder = like.outputOrder,
                                    .placement = like.placement,
                                    .complexFormat = like.complexFormat}};
    if (spec.kind != Kind::R2C)
        settings.source.generator.parameters["complex"] = 1;
    if (spec.kind == Kind::C2R)
        settings.transform.length = spec.shape[spec.axes.back()];
    return problemOf(settings, spec, like.order.value_or(Order::C));
}

template <class Value>
std::vector<Value> chosenOr(const std::optional<Value>& chosen, std::vector<Value> all) {
    return chosen ? std::vector{*chosen} : std::move(all);
}

Shape lengthsOf(const SweepRequest& request) {
    return request.lengths.empty() ? parseSweepValues(presetInfo(request.preset).lengthsHint) : request.lengths;
}

std::vector<std::vector<int>> axisOrders(const Shape& shape, const std::vector<int>& chosen) {
    const int rank = static_cast<int>(shape.size());
    std::vector<std::vector<int>> orders;
    if (!chosen.empty() || rank == 1) {
        std::vector<int> axes = normalizedAxes(chosen, rank);
        std::ranges::sort(axes);
        do
            orders.push_back(axes);
        while (std::next_permutation(axes.begin(), axes.end()));
        return orders;
    }
    for (int first = rank - 2; first >= 0; --first) {
        for (int second = rank - 1; second > first; --second)
            orders.insert(orders.end(), {{first, second}, {second, first}});
    }
    return orders;
}

std::vector<TransformSettings> layoutVariants(const TransformSettings& given) {
    std::vector<TransformSettings> variants;
    for (const Order order : chosenOr(given.order, {Order::C, Order::F})) {
        for (const Order outputOrder : chosenOr(given.outputOrder, {Order::C, Order::F})) {
            for (const Placement placement : std::set{given.placement, Placement::InPlace}) {
                TransformSettings& variant = variants.emplace_back(given);
                variant.order = order;
                variant.outputOrder = outputOrder;
                variant.placement = placement;
            }
        }
    }
    return variants;
}

Problems layoutProblems(const Settings& settings) {
    const TransformSettings& given = settings.transform;
    const Shape& own = settings.source.shape;
    Problems problems;
    for (const Shape& shape :
         own.empty() ? std::vector<Shape>{{1024, 1024}, {4, 1024, 1024}} : std::vector<Shape>{own}) {
        for (const Precision precision : chosenOr(given.precision, {Precision::Single, Precision::Double})) {
            for (const std::vector<int>& axes : axisOrders(shape, given.axes)) {
                const TransformSpec spec{shape, axes, given.kind.value_or(Kind::C2C), {}, precision};
                for (const TransformSettings& variant : layoutVariants(given)) {
                    BenchRow& row = problems.emplace_back(noiseProblem(variant, spec)).row;
                    row.label = labelOf(row, true);
                }
            }
        }
    }
    return problems;
}

Problems volumeProblems(const SweepRequest& request) {
    const TransformSettings& given = request.settings.transform;
    const Shape batches =
        request.batches.empty() ? parseSweepValues(presetInfo(request.preset).batchesHint) : request.batches;
    const Precision precision = given.precision.value_or(Precision::Single);
    Problems problems;
    for (const Index n : lengthsOf(request)) {
        for (const Kind kind : chosenOr(given.kind, {Kind::R2C, Kind::C2R})) {
            for (const Index batch : batches)
                problems.push_back(noiseProblem(given, {{batch, n, n, n}, {1, 2, 3}, kind, {}, precision}));
        }
    }
    return problems;
}

/// 1D transforms. `batchFor` gives the batch of a length.
Problems lineProblems(const SweepRequest& request, std::vector<Precision> precisions, Index (*batchFor)(Index)) {
    const TransformSettings& given = request.settings.transform;
    Problems problems;
    for (const Precision precision : chosenOr(given.precision, std::move(precisions))) {
        for (const Index length : lengthsOf(request))
            problems.push_back(
                noiseProblem(given, {{batchFor(length), length}, {1}, given.kind.value_or(Kind::C2C), {}, precision}));
    }
    return problems;
}

Problems peerProblems(const TransformSettings& given) {
    Problems problems;
    for (const TransformSpec& spec : peerSpecs()) {
        if (given.kind.value_or(spec.kind) == spec.kind && given.precision.value_or(spec.precision) == spec.precision)
            problems.push_back(noiseProblem(given, spec));
    }
    return problems;
}

Problems randomProblems(const SweepRequest& request) {
    Problems problems;
    TransformSettings like = request.settings.transform;
    for (const auto& [spec, placement] : randomShapes(request.seed)) {
        like.inverse = spec.direction == Direction::Inverse;
        like.placement = placement;
        // cuFFT does not scale, so its time would include a kernel of ours.
        like.norm = like.inverse || spec.kind == Kind::C2R ? Norm::Forward : Norm::Backward;
        if (like.kind.value_or(spec.kind) == spec.kind && like.precision.value_or(spec.precision) == spec.precision)
            problems.push_back(noiseProblem(like, spec));
    }
    return problems;
}

SweepProblem ownProblem(const SweepRequest& request, Loader& loader, const Progress& progress) {
    Settings settings = request.settings;
    settings.view = {};
    SourceSettings& source = settings.source;
    if (source.path.empty() && source.generator.name.empty()) {
        source.generator.name = "noise";
        if (source.shape.empty() && request.preset != Preset::Current)
            source.shape = {request.preset == Preset::Batches ? 4096
                            : request.lengths.empty()         ? 1009
                                                              : request.lengths[0]};
    }
    const ResolvedJob resolved = resolveJob(loader.job(settings, progress));
    return problemOf(settings, resolved.spec, resolved.order);
}

SweepProblem reshaped(const SweepProblem& own, const Shape& shape, const std::vector<int>& axes) {
    TransformSettings like = own.settings.transform;
    if (own.row.order != Order::C)
        like.order = own.row.order;
    return noiseProblem(like, {shape, axes, own.row.spec.kind, {}, own.row.spec.precision});
}

/// The next few lengths, then the ones that libraries have kernels for, up to the next power of two.
std::set<Index> lengthsNear(Index own) {
    std::set<Index> lengths{nextPowerOfTwo(own), previousFastLength(own)};
    for (Index length = own; length < own + 8; ++length)
        lengths.insert(length);
    Index fast = own;
    for (int i = 0; i < 8; ++i)
        lengths.insert(fast = nextFastLength(fast + 1));
    return lengths;
}

/// Varies the length with the largest prime factor, on every transformed axis that has it.
SweepProblems sizeProblems(const SweepProblem& own, const Shape& given) {
    const TransformSpec& spec = own.row.spec;
    const auto awkwardness = [](Index length) { return std::pair(largestPrimeFactor(length), length); };
    Index ownLength = 1;
    for (const int axis : spec.axes)
        ownLength = std::max(awkwardness(ownLength), awkwardness(spec.shape[axis])).second;
    const auto shapeWith = [&](Index length) {
        Shape shape = spec.shape;
        for (const int axis : spec.axes)
            shape[axis] = shape[axis] == ownLength ? length : shape[axis];
        return shape;
    };
    std::set<Index> lengths(given.begin(), given.end());
    if (given.empty()) {
        lengths = lengthsNear(ownLength);
        for (Index length = 16; elementCount(shapeWith(length)) <= ladderElements; length *= 2)
            lengths.insert(length);
    }
    SweepProblems problems{{}, ownLength};
    for (const Index length : lengths)
        problems.list.emplace_back(reshaped(own, shapeWith(length), spec.axes)).row.length = length;
    return problems;
}

Problems batchProblems(const SweepProblem& own, Shape batches) {
    const TransformSpec& spec = own.row.spec;
    if (batches.empty()) {
        const Index most = std::max({ladderElements / pointCount(spec), batchCount(spec), Index{4}});
        batches = parseSweepValues(fmt::format("1:{}:x2,{}", most, batchCount(spec)));
    }
    Shape shape{1};
    for (const int axis : spec.axes)
        shape.push_back(spec.shape[axis]);
    Problems problems;
    for (const Index batch : batches) {
        shape[0] = batch;
        problems.push_back(reshaped(own, shape, lastAxes(shape, static_cast<int>(spec.axes.size()))));
    }
    return problems;
}

SweepProblems everyProblem(const SweepRequest& request, Loader& loader, const Progress& progress) {
    switch (request.preset) {
    case Preset::Current: break;
    case Preset::Sizes: return sizeProblems(ownProblem(request, loader, progress), request.lengths);
    case Preset::Batches: return {batchProblems(ownProblem(request, loader, progress), request.batches)};
    case Preset::Layouts: return {layoutProblems(request.settings)};
    case Preset::Volumes: return {volumeProblems(request)};
    case Preset::Accuracy: // Enough values that the error of a short transform is no matter of luck.
        return {lineProblems(request, {Precision::Single, Precision::Double},
                             [](Index length) { return std::max<Index>(1, 16384 / length); })};
    case Preset::Scaling: // One batch for all lengths, and large enough to hide most of the cost of a launch.
        return {lineProblems(request, {Precision::Single}, [](Index) { return Index{64}; })};
    case Preset::Peers: return {peerProblems(request.settings.transform)};
    case Preset::Random: return {randomProblems(request)};
    }
    return {{ownProblem(request, loader, progress)}};
}

} // namespace

std::vector<TransformSpec> peerSpecs() {
    const auto spec = [](Kind kind, const Shape& shape, Precision precision = Precision::Single) {
        return TransformSpec{shape, lastAxes(shape, static_cast<int>(shape.size()) - 1), kind, {}, precision};
    };
    return {spec(Kind::C2C, {1, 1024, 1024}),
            spec(Kind::C2C, {4, 1024, 1024}),
            spec(Kind::C2C, {4, 1024, 1024}, Precision::Double),
            spec(Kind::R2C, {24, 64, 64, 64}),
            spec(Kind::R2C, {24, 96, 96, 96}),
            spec(Kind::R2C, {24, 128, 128, 128}),
            spec(Kind::R2C, {8, 256, 256, 256}),
            spec(Kind::C2C, {16384, 4096}),
            spec(Kind::C2C, {1, Index{1} << 24}),
            spec(Kind::C2C, {1, 4096, 4096}),
            spec(Kind::R2C, {8, 1080, 1920}),
            spec(Kind::C2C, {16384, 1009})};
}

SweepProblems sweepProblems(const SweepRequest& request, Loader& loader, const Progress& progress) {
    const PresetInfo& info = presetInfo(request.preset);
    const bool hasStrayLengths = !request.lengths.empty() && info.lengthsHint.empty();
    if (hasStrayLengths || (!request.batches.empty() && info.batchesHint.empty()))
        throw Error(ErrorCode::Usage, fmt::format("The preset '{}' takes no {}.", nameOf(request.preset),
                                                  hasStrayLengths ? "lengths" : "batches"));
    SweepProblems problems = everyProblem(request, loader, progress);
    std::erase_if(problems.list, [&](const SweepProblem& problem) {
        return lowercase(problem.row.label).find(lowercase(request.only)) == std::string::npos;
    });
    if (problems.list.empty())
        throw Error(ErrorCode::Usage, fmt::format("No transform of the preset '{}' is left.", nameOf(request.preset)),
                    "Narrow it less; --list shows its transforms.");
    return problems;
}

} // namespace fftx
