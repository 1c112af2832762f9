#pragma once

#include "settings/Settings.h"

// Settings as the window speaks of them.
namespace fftx {

/// The name of the control for a row of settingFields(): "Skip lines".
std::string controlName(std::string_view setting);

/// A phrase for each choice that shapes a result, the most telling first: "Hann", "Segments of 1024". Settings with
/// the same file, or the same generator, give lists that match phrase by phrase.
std::vector<std::string> settingWords(const Settings& settings);

/// A message with the names of controls in place of the flags that it advises. Quoted text and whole commands stay.
std::string withoutFlags(const std::string& message);

} // namespace fftx
