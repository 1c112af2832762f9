#pragma once

#include <fftexplorer/Transform.h>

#include <string>

// What the C++ programs of CopyAs.h have in common.
namespace fftx {

/// Comment lines that say what the program does with `library`.
std::string programHeading(const TransformSpec& spec, const std::string& library);
/// The types, and the constants that describe the transform. It needs <complex>, <cstdint> and <vector>.
std::string programConstants(const TransformSpec& spec);
/// inputAt(), directSum() and compare(). It needs those constants, <algorithm>, <cmath> and <cstdio>.
std::string programCheck();

} // namespace fftx
