#include "documents/ProgramParts.h"

#include "core/Names.h"
#include "core/Spec.h"
#include "core/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace fftx {

std::string programHeading(const TransformSpec& spec, const std::string& library) {
    return fmt::format(
        "// {} {} transform of {} over {} {}, in {} precision, with {}.\n"
        "// Written by FFT Explorer {}. It transforms noise, checks the result, and exits with 0 if that "
        "is right.\n//\n",
        spec.direction == Direction::Forward ? "A forward" : "An inverse", nameOf(spec.kind), formatShape(spec.shape),
        spec.axes.size() == 1 ? "axis" : "axes", fmt::join(spec.axes, ", "), nameOf(spec.precision), library,
        FFTX_VERSION);
}

std::string programConstants(const TransformSpec& spec) {
    return fmt::format("using Real = {};\n"
                       "using Complex = std::complex<double>;\n"
                       "using Shape = std::vector<std::int64_t>;\n\n"
                       "// The transform, with its axes numbered as in NumPy.{}\n"
                       "const Shape shape{{{}}};\n"
                       "const Shape outputShape{{{}}};\n"
                       "const std::vector<int> axes{{{}}};\n"
                       "const std::int64_t points = {};\n"
                       "const bool isInputReal = {};\n"
                       "const bool isOutputReal = {};\n"
                       "const int sign = {};\n"
                       "const double scale = {}; // norm=\"{}\"\n",
                       spec.precision == Precision::Single ? "float" : "double",
                       spec.kind == Kind::C2C ? "" : " The complex side holds half of the last listed.",
                       fmt::join(spec.shape, ", "), fmt::join(spec.outputShape(), ", "), fmt::join(spec.axes, ", "),
                       pointCount(spec), spec.kind == Kind::R2C, spec.kind == Kind::C2R,
                       spec.direction == Direction::Forward ? -1 : 1, double(normScale(spec)), nameOf(spec.norm));
}

std::string programCheck() {
    return
#include "Check.txt.inc"
        ;
}

} // namespace fftx
