#pragma once

#include "settings/Settings.h"
#include "signal/Components.h"

// Generators count in samples, and in cycles across the signal. The window shows them in the units of its plots.
namespace fftx {

struct ParameterUnit {
    /// Empty for a plain number.
    std::string name;
    /// What a parameter of 1 is in that unit.
    double factor = 1;

    /// With its range in this unit.
    ParameterInfo converted(ParameterInfo info) const;
};

/// At the rate or steps that the settings give. Where the signal's axes differ in these, no one factor holds for every
/// angle, and the parameter keeps its own unit.
/// `key` is as in SignalParameter; one that the generator lacks has no unit.
ParameterUnit unitOfParameter(const Settings& settings, std::string_view key);
/// Throws as setSignalParameter() does.
void setParameterInItsUnit(Settings& settings, std::string_view key, double value);

/// After a change of rate or length, gives the generator's frequencies and times the values in Hz and s that they had.
/// It does nothing unless both have a rate.
void keepPhysicalParameters(Settings& settings, const SourceSettings& before);

} // namespace fftx
