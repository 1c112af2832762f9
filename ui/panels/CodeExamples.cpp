#include "panels/CodeExamples.h"

#include "core/Spec.h"

#include <QObject>
#include <fmt/format.h>

namespace fftx {
namespace {

std::string gaussianWeightingCode(const TransformSpec& spec) {
    std::string code = "// Fade the input towards its edges.\nfloat r2 = 0, x;\n";
    for (const int axis : spec.axes)
        code += fmt::format("x = (float)i{0} / n{0} - 0.5f;\nr2 += x * x;\n", axis);
    return code + "v *= exp(-30 * r2);\n";
}

std::string bandLimitCode(const TransformSpec& spec) {
    std::string code = "// Keep frequencies below 0.1 cycles a sample.\nfloat f2 = 0, f;\n";
    for (const int axis : spec.axes) {
        code += axis == halvedAxis(spec) ? fmt::format("f = (float)i{} / {};\n", axis, spec.shape[axis])
                                         : fmt::format("f = (float)min(i{0}, n{0} - i{0}) / n{0};\n", axis);
        code += "f2 += f * f;\n";
    }
    return code + "if (f2 > 0.1f * 0.1f)\n    v = 0;\n";
}

} // namespace

std::vector<CodeExample> codeExamples(const TransformSpec& spec) {
    const bool endsInSpectrum = spec.direction == Direction::Forward;
    return {{QObject::tr("Gaussian weighting"), false, gaussianWeightingCode(spec)},
            {QObject::tr("Weights from the user data file"), false,
             fmt::format("// One weight for each position on axis {0}.\nv *= user[i{0}];\n", spec.axes.back())},
            {QObject::tr("Magnitude squared"), true,
             spec.kind == Kind::C2R ? "v *= v;\n" : "v.x = v.x * v.x + v.y * v.y;\nv.y = 0;\n"},
            {QObject::tr("Band limit"), endsInSpectrum, bandLimitCode(spec)}};
}

} // namespace fftx
