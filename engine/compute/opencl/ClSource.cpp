#include "compute/opencl/ClSource.h"

#include "core/DTypes.h"
#include "core/Names.h"
#include "core/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <functional>
#include <span>

namespace fftx {
namespace {

/// NVIDIA's compiler ignores line directives, so this applies them to a message that starts "<kernel>:LINE".
std::string withDirectedLine(std::string_view message, const std::string& source) {
    constexpr std::string_view wholeSource = "<kernel>:";
    constexpr std::string_view directive = "#line 1 \"";
    if (!message.starts_with(wholeSource))
        return std::string(message);
    std::size_t number = 0;
    const char* const end = message.data() + message.size();
    const std::string_view rest(std::from_chars(message.data() + wholeSource.size(), end, number).ptr, end);
    const std::vector<std::string_view> lines = split(source, '\n');
    for (std::size_t line = std::min(number, lines.size()); line-- > 0;) {
        if (const std::string_view text = lines[line]; text.starts_with(directive))
            return fmt::format("{}:{}{}", text.substr(directive.size(), text.size() - directive.size() - 1),
                               number - line - 1, rest);
    }
    return std::string(message);
}

} // namespace

std::string clTypeName(DType dtype) {
    constexpr auto names = nameList("uchar", "char", "ushort", "short", "uint", "int", "ulong", "long", "float",
                                    "double", "", "float2", "double2", "");
    return std::string(names.at(static_cast<std::size_t>(dtype)));
}

std::string clPrecisionPrelude(Precision precision) {
    return fmt::format("{}typedef {} real;\ntypedef {} real2;\n",
                       precision == Precision::Double ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" : "",
                       clTypeName(realType(precision)), clTypeName(complexType(precision)));
}

std::string clLoader(const Storage& storage) {
    const DType part = storage.planar ? realType(precisionOf(storage.dtype)) : storage.dtype;
    const char* value = storage.planar             ? "(real)source[offset], (real)sourceImaginary[offset]"
                        : isComplex(storage.dtype) ? "(real)source[offset].x, (real)source[offset].y"
                                                   : "(real)source[offset], (real)0";
    return fmt::format("#define SOURCE_PARAMETERS __global const {0}* source, __global const {0}* sourceImaginary\n"
                       "#define SOURCE source, sourceImaginary\n"
                       "real2 load(SOURCE_PARAMETERS, int offset) {{ return (real2)({1}); }}\n",
                       clTypeName(part), value);
}

std::string clUserFunction(const ElementCode& code, DType valueType) {
    std::string names;
    for (std::size_t axis = 0; axis < code.lengths.size(); ++axis)
        names += fmt::format("const int i{0} = fftx_index[{0}], n{0} = {1};\n", axis, code.lengths[axis]);
    // The line directives make the compiler count as the user does. The loop lets `break` end the statements.
    return fmt::format("{0} fftx_{1}({0} v, const int* fftx_index, __global const {2}* user) {{\n"
                       "typedef {2} real;\n{3}do {{\n#line 1 \"{1}\"\n{4}\n; }} while (0); return v; }}\n"
                       "#line 1 \"kernel\"\n",
                       clTypeName(valueType), code.name, clTypeName(realType(precisionOf(valueType))), names,
                       code.statements);
}

std::string compilerErrors(const std::string& log, const std::string& source) {
    constexpr std::size_t mostLines = 10;
    constexpr std::size_t longestLine = 400;
    std::vector<std::string_view> lines = split(log, '\n');
    std::erase_if(lines, [](std::string_view line) { return trimmed(line).empty(); });
    const auto isError = [](std::string_view line) { return line.find("error:") != std::string_view::npos; };
    if (std::ranges::any_of(lines, isError))
        std::erase_if(lines, std::not_fn(isError));
    std::string errors;
    for (std::string_view line : std::span(lines).first(std::min(lines.size(), mostLines))) {
        if (line.starts_with("error: "))
            line.remove_prefix(7);
        errors += "\n" + withDirectedLine(line.substr(0, longestLine), source);
    }
    if (lines.size() > mostLines)
        errors += fmt::format("\n... and {} more lines.", lines.size() - mostLines);
    return errors.empty() ? "\nThe driver gave no log." : errors;
}

} // namespace fftx
