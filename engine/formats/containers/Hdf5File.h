#pragma once

#include "formats/containers/Container.h"

#include <hdf5.h>

#include <vector>

namespace fftx {

/// Owns an HDF5 identifier of any kind, or the negative number that a failed call gave.
class Hdf5Id {
public:
    explicit Hdf5Id(hid_t id) : m_id(id) {}
    Hdf5Id(const Hdf5Id&) = delete;
    ~Hdf5Id() {
        if (m_id >= 0)
            H5Idec_ref(m_id);
    }
    operator hid_t() const { return m_id; }

private:
    hid_t m_id;
};

/// Opens it for reading without a lock, so that the program that made it can write it again. Throws on failure.
Hdf5Id openHdf5File(const InputFile& file);

/// The innermost reason for the failure of the last call.
std::string hdf5Problem();

/// For opening an object: no link is followed out of the file.
Hdf5Id hdf5LocalAccess();

/// The paths and kinds of the links in a group, and perhaps in those below it.
std::vector<std::pair<std::string, H5L_type_t>> hdf5Links(hid_t group, bool isRecursive);

Shape hdf5Shape(hid_t dataset);

/// The elements of a dataset of up to 4096 short texts; otherwise none.
std::vector<std::string> hdf5Texts(hid_t dataset);

/// Those that hold a few numbers or short texts.
Attributes hdf5Attributes(hid_t object);

} // namespace fftx
