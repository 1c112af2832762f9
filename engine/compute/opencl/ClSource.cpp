#include "compute/opencl/ClSource.h"

#include "core/DTypes.h"
#include "core/Names.h"

#include <fmt/format.h>

namespace fftx {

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
                        : isComplex(storage.dtype) ? "source[offset]"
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

} // namespace fftx
