#pragma once

#include "io/InputFile.h"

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

/// The paths of the objects in a group, and perhaps in those below it. Links to other files are left out.
std::vector<std::string> hdf5Links(hid_t group, bool isRecursive);

Shape hdf5Shape(hid_t dataset);

/// An attribute of up to 8 numbers; empty if there is none.
std::vector<double> hdf5Numbers(hid_t object, const char* name);
/// An attribute that is one string; empty if there is none.
std::string hdf5Text(hid_t object, const char* name);

} // namespace fftx
