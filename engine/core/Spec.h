#pragma once

#include <fftexplorer/Transform.h>

#include <string>

namespace fftx {

/// Makes axes non-negative, and lists them all if none is given. Throws on one that is out of range or repeated.
std::vector<int> normalizedAxes(const std::vector<int>& axes, int rank);

/// A checked copy, with normalizedAxes() and the direction that its kind implies. The functions below expect one.
TransformSpec normalized(TransformSpec spec);

bool isTransformed(const TransformSpec& spec, int axis);
/// The axis that r2c and c2r halve, or -1 for c2c.
int halvedAxis(const TransformSpec& spec);
/// The points of one transform, and how many transforms there are.
Index pointCount(const TransformSpec& spec);
Index batchCount(const TransformSpec& spec);
/// Whether it is several transforms of real data, which a library might pair.
bool hasRealBatch(const TransformSpec& spec);
/// The factor that the norm puts on the plain sum.
long double normScale(const TransformSpec& spec);
/// 5 N log2 N per transform, and half that for real data.
double nominalFlops(const TransformSpec& spec);
/// Of the packed arrays.
Index inputBytes(const TransformSpec& spec);
Index outputBytes(const TransformSpec& spec);

/// "4 2D transforms of 1024 × 1024"
std::string describeTransform(const TransformSpec& spec);

} // namespace fftx
