#include "core/Names.h"
#include "pipeline/TransformReport.h"
#include "python/Arrays.h"
#include "python/EngineCalls.h"
#include "settings/SettingFields.h"

#include <nlohmann/json.hpp>

namespace fftx::python {
namespace {

std::pair<std::string, ReportRows> measureArray(const py::array& values, const SettingTexts& texts) {
    const Settings settings = settingsFromTexts(texts);
    const Job job{plainDataset(viewOf(values)), settings.prepare, settings.transform, settings.device};
    TransformReport report;
    // A pipeline knows arrays by their address, and Python may have changed these values since another call.
    callEngine([&] { report = measureTransform(*makeLocalPipeline(), job, true, {}); });
    return {reportJson(report).dump(-1, ' ', false, ReportJson::error_handler_t::replace), reportRows(report)};
}

} // namespace

void bindSettingCalls(py::module_& module) {
    module.def("setting_fields", [] {
        std::map<std::string, std::pair<std::string, bool>> fields;
        constexpr auto groups = nameList("source", "prepare", "transform", "device", "view", "figure", "filter");
        for (const SettingField& field : settingFields())
            fields[field.name] = {std::string(groups.at(static_cast<std::size_t>(field.group))),
                                  field.valueHint.empty()};
        return fields;
    });
    module.def("check_settings", [](const SettingTexts& texts) { settingsFromTexts(texts); });
    module.def("measure", &measureArray);
}

} // namespace fftx::python
