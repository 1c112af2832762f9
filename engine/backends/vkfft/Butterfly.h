#pragma once

#include <string>
#include <vector>

namespace fftx {

/// OpenCL C for the DFT of an odd number of complex variables, as plain sums over their symmetric pairs. `real` is
/// "float" or "double". No output may be an input.
std::string oddButterflySource(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs,
                               const std::string& real, bool isForward);

} // namespace fftx
