#include "core/Spec.h"
#include "documents/CopyAs.h"
#include "documents/ProgramParts.h"
#include "documents/RawClFftPlan.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace fftx {
namespace {

constexpr std::string_view clFftProgramMain =
#include "ClFftMain.txt.inc"
    ;

constexpr std::string_view clFftProgramHead =
#include "ClFftHead.txt.inc"
    ;

std::string clFftLayoutName(const Job& job, const TransformSpec& spec, Kind realIf) {
    if (spec.kind == realIf)
        return "CLFFT_REAL";
    return fmt::format("CLFFT_{}_{}", spec.kind == Kind::C2C ? "COMPLEX" : "HERMITIAN",
                       job.transform.complexFormat == ComplexFormat::Planar ? "PLANAR" : "INTERLEAVED");
}

std::string clFftArrayConstants(const RawClFftPlan& plan, bool isPadded) {
    return fmt::format(
        "// The arrays. Strides and sizes count elements of each side's type, real or complex.{}\n"
        "const Shape inputShape{{{}}};\n"
        "const Shape inputStrides{{{}}};\n"
        "const Shape outputStrides{{{}}};\n"
        "{}const std::size_t loops = {};\n"
        "const std::size_t inputElements = {};\n"
        "const std::size_t outputElements = {};\n",
        isPadded ? "\n// In place, each real row of N values is padded to 2 * (N / 2 + 1)." : "",
        fmt::join(plan.input.shape, ", "), fmt::join(plan.input.strides, ", "), fmt::join(plan.output.strides, ", "),
        plan.loop.length > 1 ? "// A plan has one batch axis, so it runs once for each part of this size.\n" : "",
        plan.loop.length, plan.loop.inStride, plan.loop.outStride);
}

std::string clFftPlanConstants(const RawClFftPlan& plan, const Job& job, const TransformSpec& spec) {
    const auto listOf = [&](Index RawClFftPlan::Dimension::*member) {
        Shape values(plan.axes.size());
        std::ranges::transform(plan.axes, values.begin(), member);
        return fmt::format("{}", fmt::join(values, ", "));
    };
    using Dimension = RawClFftPlan::Dimension;
    return fmt::format(
        "// The plan. clFFT lists the {} axis first.\n"
        "const std::size_t lengths[] = {{{}}};\n"
        "std::size_t inStrides[] = {{{}}};\n"
        "std::size_t outStrides[] = {{{}}};\n"
        "const std::size_t batch = {};\n"
        "const std::size_t inDistance = {};\n"
        "const std::size_t outDistance = {};\n"
        "const clfftPrecision precision = CLFFT_{};\n"
        "const clfftLayout inLayout = {};\n"
        "const clfftLayout outLayout = {};\n"
        "const clfftResultLocation placement = CLFFT_{};\n"
        "const clfftDirection direction = CLFFT_{};\n",
        spec.kind == Kind::C2C ? "fastest" : "halved", listOf(&Dimension::length), listOf(&Dimension::inStride),
        listOf(&Dimension::outStride), plan.batch.length, plan.batch.inStride, plan.batch.outStride,
        spec.precision == Precision::Single ? "SINGLE" : "DOUBLE", clFftLayoutName(job, spec, Kind::R2C),
        clFftLayoutName(job, spec, Kind::C2R), job.transform.placement == Placement::InPlace ? "INPLACE" : "OUTOFPLACE",
        spec.direction == Direction::Forward ? "FORWARD" : "BACKWARD");
}

std::string clFftScaleConstants(const TransformSpec& spec) {
    const bool isDefault = spec.norm == Norm::Backward;
    const auto scale = double(normScale(spec));
    const bool isOnHost = !isDefault && spec.precision != Precision::Single && double(float(scale)) != scale;
    return fmt::format("const bool keepsDefaultScale = {}; // 1 forward, and 1 / points backward.\n"
                       "const double hostScale = {}\n",
                       isDefault,
                       isOnHost ? "scale; // clFFT takes a scale as a float, which would cost half the digits." : "1;");
}

} // namespace

std::string clFftProgram(const Job& job, const ResolvedJob& resolved) {
    const TransformSpec& spec = resolved.spec;
    const RawClFftPlan plan = rawClFftPlan(job, resolved);
    const bool isPadded = spec.kind != Kind::C2C && job.transform.placement == Placement::InPlace;
    return fmt::format("{}{}\n{}\n{}\n{}{}\n{}\n{}", programHeading(spec, "clFFT"), clFftProgramHead,
                       programConstants(spec), clFftArrayConstants(plan, isPadded), clFftPlanConstants(plan, job, spec),
                       clFftScaleConstants(spec), programCheck(), clFftProgramMain);
}

} // namespace fftx
