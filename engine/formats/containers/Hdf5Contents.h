#pragma once

#include "formats/containers/Container.h"

namespace fftx {

/// A link to a file that is not beside the one that has it.
struct BrokenLink {
    std::string name;
    std::string fileName;
};

struct Hdf5Contents {
    Container container;
    /// Those that links lead to, and those in which virtual and external arrays keep their values.
    std::vector<std::string> otherFiles;
    std::vector<BrokenLink> brokenLinks;
};

/// Lists the numeric arrays and the attributes of a file. External links are followed only to files in its folder or
/// below, so that a file from elsewhere cannot have another one shown.
Hdf5Contents listHdf5Contents(const InputFile& file, const Progress& progress);

} // namespace fftx
