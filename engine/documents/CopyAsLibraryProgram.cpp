#include "core/Names.h"
#include "core/Spec.h"
#include "documents/CopyAs.h"
#include "documents/ProgramParts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

constexpr std::string_view libraryProgramMain =
#include "LibraryMain.txt.inc"
    ;

constexpr std::string_view libraryProgramHead =
#include "LibraryHead.txt.inc"
    ;

/// In ASCII, with a literal for each line. An octal escape ends after three digits, and "??" could start a trigraph.
std::string cppString(std::string_view text) {
    std::string literal = "\"";
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char character = text[i];
        if (character == '\n')
            literal += i + 1 < text.size() ? "\\n\"\n                    \"" : "\\n";
        else if (character == '"' || character == '\\' || (character == '?' && literal.back() == '?'))
            literal += {'\\', character};
        else if (character >= ' ' && character <= '~')
            literal += character;
        else
            literal += fmt::format("\\{:03o}", static_cast<unsigned char>(character));
    }
    return literal + '"';
}

std::string cppNumber(double value) {
    if (std::isfinite(value))
        return fmt::format("{:#}", value);
    return std::isnan(value) ? "NAN" : value < 0 ? "-INFINITY" : "INFINITY";
}

/// `names` are the enumerators, in their order.
template <class Enum, class... Names>
std::string cppEnumerator(const char* type, Enum value, Names... names) {
    static_assert(sizeof...(Names) == enumNames(Enum{}).size());
    return fmt::format("fftx::{}::{}", type, nameList(names...).at(static_cast<std::size_t>(value)));
}

/// A function that fills in a struct, one member to a line.
class FilledStruct {
public:
    FilledStruct(std::string type, std::string name) : m_type(std::move(type)), m_name(std::move(name)) {}

    void set(std::string_view member, const std::string& value) {
        m_lines += fmt::format("    {}.{} = {};\n", m_name, member, value);
    }
    std::string function(std::string_view functionName) const {
        return fmt::format("{0} {1}() {{\n    {0} {2};\n{3}    return {2};\n}}\n", m_type, functionName, m_name,
                           m_lines);
    }

private:
    std::string m_type;
    std::string m_name;
    std::string m_lines;
};

void setDeviceCode(FilledStruct& text, const DeviceCode& code) {
    constexpr std::size_t mostUserValues = 1 << 20;
    if (code.user.size() > mostUserValues)
        throw Error(
            ErrorCode::TooLarge,
            fmt::format("The custom code has {} values in user[], too many to write into a program.", code.user.size()),
            "Use Copy as Command, or leave out the values (--user-data) and load them in the program.");
    text.set("code.pre", cppString(code.pre));
    text.set("code.post", cppString(code.post));
    std::string values;
    for (std::size_t i = 0; i < code.user.size(); ++i)
        values += (i % 4 == 0 ? "\n        " : " ") + cppNumber(code.user[i]) + ',';
    if (!values.empty())
        text.set("code.user", '{' + values + "\n    }");
    text.set("code.useCallbacks", code.useCallbacks ? "true" : "false");
}

std::string specFunction(const TransformSpec& spec) {
    FilledStruct text("fftx::TransformSpec", "made");
    text.set("shape", "shape");
    text.set("axes", "axes");
    text.set("kind", cppEnumerator("Kind", spec.kind, "C2C", "R2C", "C2R"));
    text.set("direction", cppEnumerator("Direction", spec.direction, "Forward", "Inverse"));
    text.set("precision", cppEnumerator("Precision", spec.precision, "Single", "Double", "Extended"));
    text.set("norm", cppEnumerator("Norm", spec.norm, "Backward", "Ortho", "Forward"));
    if (!spec.code.empty())
        setDeviceCode(text, spec.code);
    return text.function("makeSpec");
}

std::string optionsFunction(const Job& job, const TransformSpec& spec) {
    const DeviceSettings& device = job.device;
    FilledStruct text("fftx::TransformOptions", "made");
    if (!device.device.empty())
        text.set("device", cppString(device.device));
    text.set("backend", cppEnumerator("Backend", device.backend.value_or(Backend::ClFft), "ClFft", "Fftw", "VkFft",
                                      "CuFft", "Direct", "Auto", "Tiled"));
    if (!device.tuning.empty())
        text.set("tuning", cppString(device.tuning));
    text.set("placement", cppEnumerator("Placement", job.transform.placement, "OutOfPlace", "InPlace"));
    text.set("complexFormat", cppEnumerator("ComplexFormat", job.transform.complexFormat, "Interleaved", "Planar"));
    if (device.twiddles != Twiddles::Table && device.tuning.empty())
        text.set("twiddles", cppEnumerator("Twiddles", device.twiddles, "Table", "Hardware"));
    if (device.memoryLimitMiB > 0)
        text.set("memoryLimitBytes", fmt::format("fftx::Index({}) << 20", device.memoryLimitMiB));
    if (hasRealBatch(spec))
        text.set("isolatesBatch", "false /* Quicker, and safe while all of the batch is finite and of one size. */");
    return text.function("options");
}

} // namespace

std::string libraryProgram(const Job& job, const ResolvedJob& resolved) {
    const TransformSpec& spec = resolved.spec;
    return fmt::format("{}{}\n{}const fftx::Order inputOrder = fftx::Order::{};\n"
                       "const fftx::Order outputOrder = fftx::Order::{};\n\n"
                       "{}const fftx::TransformSpec spec = makeSpec();\n\n{}\n{}\n{}",
                       programHeading(spec, "FFT Explorer's library"), libraryProgramHead, programConstants(spec),
                       nameOf(resolved.order), nameOf(resolved.outputOrder), specFunction(spec),
                       optionsFunction(job, spec), programCheck(), libraryProgramMain);
}

} // namespace fftx
