#pragma once

#include "core/Source.h"
#include "formats/SourceInfo.h"

// SourceSettings::valueUnit and ::sensitivity.
namespace fftx {

/// Gives `info` the units that the settings ask for. Returns what multiplies the values for that: one factor for all,
/// or one for each channel; none if they stay as they are. Throws ErrorCode::Usage.
std::vector<double> applyValueUnits(SourceInfo& info, const SourceSettings& settings);

/// The values times those factors.
std::shared_ptr<Source> scaledSource(std::shared_ptr<Source> source, std::vector<double> factors, int channelAxis);

} // namespace fftx
