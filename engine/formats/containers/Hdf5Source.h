#pragma once

#include "core/Source.h"
#include "formats/containers/Hdf5File.h"

namespace fftx {

/// How a dataset's elements are held in memory.
struct Hdf5Element {
    DType dtype;
    /// The members of a complex number.
    std::string real;
    std::string imaginary;
    bool isBoolean = false;
    /// Set for one field of a record, which may be a small array.
    std::string field;
    Shape fieldShape;
};

/// Unset unless the dataset holds numbers.
std::optional<Hdf5Element> hdf5Element(hid_t dataset);

/// The fields that hold numbers, if the dataset holds records.
std::vector<Hdf5Element> hdf5Fields(hid_t dataset);

/// The numeric dataset at `path`, or a field of its records. Order::F reverses its axes, as MATLAB does.
std::shared_ptr<Source> hdf5Source(const InputFile& file, const std::string& path, Order order,
                                   const std::optional<Hdf5Element>& field = {});

} // namespace fftx
