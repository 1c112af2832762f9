#pragma once

#include <QString>

#include <string>

namespace fftx {

/// Without trade marks, clock rates and the prefix of its driver.
QString plainDeviceName(const std::string& name);

} // namespace fftx
