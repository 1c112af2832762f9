#pragma once

#include <QRgb>

#include <array>
#include <string>
#include <vector>

namespace fftx {

/// From the lowest value to the highest.
using ColourTable = std::array<QRgb, 256>;

/// The sequential maps that a user may choose for magnitudes; the first is the default.
const std::vector<std::string>& colourMapNames();

/// One of colourMapNames(), "cyclic" or "diverging"; empty is the default. Throws ErrorCode::Usage for another name.
const ColourTable& colourTable(const std::string& name);

} // namespace fftx
