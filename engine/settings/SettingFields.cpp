#include "settings/SettingFields.h"

#include "settings/FieldBuilder.h"

namespace fftx {

const std::vector<SettingField>& settingFields() {
    static const std::vector<SettingField> table = [] {
        std::vector<SettingField> fields;
        addSourceFields(fields);
        addJobFields(fields);
        addViewFields(fields);
        addFigureFields(fields);
        addFilterFields(fields);
        return fields;
    }();
    return table;
}

const SettingField& settingField(std::string_view name) {
    for (const SettingField& field : settingFields()) {
        if (field.name == name)
            return field;
    }
    throw Error(ErrorCode::Usage, fmt::format("There is no setting named '{}'.", name));
}

SettingTexts settingsToTexts(const Settings& settings) {
    const Settings defaults;
    SettingTexts texts;
    for (const SettingField& field : settingFields()) {
        if (std::string text = field.get(settings); text != field.get(defaults))
            texts.emplace_back(field.name, std::move(text));
    }
    return texts;
}

Settings settingsFromTexts(const SettingTexts& texts) {
    Settings settings;
    for (const auto& [name, text] : texts)
        settingField(name).set(settings, text);
    return settings;
}

std::map<std::string, std::string*> pathsBySetting(Settings& settings) {
    std::map<std::string, std::string*> paths{{"file", &settings.source.path},
                                              {"user-data", &settings.userDataPath},
                                              {"phase-from", &settings.filter.phasePath}};
    if (settings.filter.kernel)
        paths["kernel"] = &settings.filter.kernel->path;
    std::erase_if(paths, [](const auto& entry) { return entry.second->empty(); });
    return paths;
}

std::vector<std::string*> pathsIn(Settings& settings) {
    std::vector<std::string*> paths;
    for (const auto& [name, path] : pathsBySetting(settings))
        paths.push_back(path);
    return paths;
}

} // namespace fftx
