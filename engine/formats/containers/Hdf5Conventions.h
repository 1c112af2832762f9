#pragma once

#include "formats/containers/Container.h"

// HDF5 has no standard for what its arrays mean. These are the habits of the programs that write it.
namespace fftx {

/// Marks the signals, and names the axes, of NeXus, HyperSpy, Berkeley's EMD and pandas.
void applyHdf5Conventions(Container& container);

/// The pixel sizes of HyperSpy, Velox and ilastik. `veloxMetadata` has the arrays that isVeloxMetadata() picks.
void calibrateAsMicroscopeData(SourceInfo& info, const Container& container,
                               const std::vector<StoredArray>& veloxMetadata);
bool isVeloxMetadata(const StoredArray& array);

} // namespace fftx
