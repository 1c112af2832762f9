#pragma once

#include <string>
#include <vector>

namespace fftx {

/// The messages of an Oclgrind log, except the kinds that the FFT libraries' own kernels are known to cause. Text that
/// it does not recognise counts as a finding.
std::vector<std::string> findingsIn(const std::string& log);

} // namespace fftx
