#pragma once

#include "compute/opencl/Cl.h"

#include <fftexplorer/Transform.h>

// The libraries as their manuals say to call them, with none of the engine in between.
namespace fftx {

/// A packed forward transform, out of place, whose axis 0 is the batch.
struct RawTransform {
    TransformSpec spec;
    cl::Device device;
    cl::Context context;
    cl::CommandQueue queue;
    cl::Buffer input;
    cl::Buffer output;
};

double rawClFftMs(RawTransform& transform);
/// With table twiddles.
double rawVkFftMs(RawTransform& transform);

} // namespace fftx
