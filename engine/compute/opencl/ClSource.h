#pragma once

#include "compute/Remap.h"

// Pieces of the OpenCL C that is put together at run time.
namespace fftx {

/// "uchar", "float2", ...
std::string clTypeName(DType dtype);

/// Defines the types `real` and `real2`.
std::string clPrecisionPrelude(Precision precision);

/// Defines `real2 load(SOURCE_PARAMETERS, int offset)`, after clPrecisionPrelude(). A kernel declares
/// SOURCE_PARAMETERS, which are two buffers, and passes them on as SOURCE.
std::string clLoader(const Storage& storage);

/// Defines `T fftx_NAME(T v, const int* index, __global const real* user)` round a user's statements.
std::string clUserFunction(const ElementCode& code, DType valueType);

/// The lines of a build log that report errors. Those in a user's statements start as "pre:2:5:", whichever way the
/// driver words and counts them.
std::string compilerErrors(const std::string& log, const std::string& source);

} // namespace fftx
