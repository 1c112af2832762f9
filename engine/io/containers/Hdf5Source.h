#pragma once

#include "core/Source.h"
#include "io/containers/Hdf5File.h"

namespace fftx {

/// How a dataset's elements are held in memory.
struct Hdf5Element {
    DType dtype;
    /// The members of a complex number.
    std::string real;
    std::string imaginary;
    bool isBoolean = false;
};

/// Unset unless the dataset holds numbers.
std::optional<Hdf5Element> hdf5Element(hid_t dataset);

/// The numeric dataset at `path`. Order::F reverses its axes, as MATLAB does.
std::shared_ptr<Source> hdf5Source(const InputFile& file, const std::string& path, Order order);

} // namespace fftx
