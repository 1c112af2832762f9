#pragma once

#include "settings/Settings.h"

#include <functional>
#include <map>

namespace fftx {

enum class SettingGroup { Source, Prepare, Transform, Device, View, Figure, Filter };

/// One setting as text. Command-line flags, stored settings and copied commands are all made from these.
struct SettingField {
    /// The flag without its dashes, and the key in files.
    std::string name;
    SettingGroup group;
    /// What --help shows for the value, such as "single|double". Empty for a switch, whose text is "true" or "false".
    std::string valueHint;
    std::string help;
    std::function<std::string(const Settings&)> get;
    /// Throws ErrorCode::Usage, naming the setting.
    std::function<void(Settings&, std::string_view)> set;
};

const std::vector<SettingField>& settingFields();
/// Throws ErrorCode::Usage for an unknown name.
const SettingField& settingField(std::string_view name);

/// Names and texts, in the order of settingFields().
using SettingTexts = std::vector<std::pair<std::string, std::string>>;

/// The settings that differ from the defaults.
SettingTexts settingsToTexts(const Settings& settings);
Settings settingsFromTexts(const SettingTexts& texts);

/// Every file name in the settings that is not empty, by the name of its setting.
std::map<std::string, std::string*> pathsBySetting(Settings& settings);
std::vector<std::string*> pathsIn(Settings& settings);

} // namespace fftx
