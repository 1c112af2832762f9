#include "formats/containers/Container.h"

#include "formats/containers/ArrayAxes.h"
#include "formats/containers/ArrayRoles.h"
#include "formats/containers/ArrayValues.h"

#include <QRegularExpression>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

std::size_t leafStart(const std::string& name) {
    return name.find_last_of(name.starts_with('/') ? "/" : "/.") + 1;
}

/// Scripts often save their settings as one text of JSON.
void unfoldJson(Attributes& attributes) {
    std::map<std::string, Attribute> unfolded;
    for (const auto& [name, attribute] : attributes.byName) {
        if (attribute.texts.size() != 1 || !attribute.texts[0].starts_with('{') || attribute.texts[0].size() > 65536)
            continue;
        const auto json = nlohmann::json::parse(attribute.texts[0], nullptr, false);
        for (auto item = json.begin(); json.is_object() && item != json.end(); ++item) {
            if (item->is_number())
                unfolded[item.key()] = {.numbers = {item->get<double>()}, .isFloating = item->is_number_float()};
            else if (item->is_string())
                unfolded[item.key()] = {.texts = {item->get<std::string>()}};
        }
    }
    attributes.byName.merge(unfolded);
}

std::vector<VariableInfo> variablesOf(const Container& container) {
    std::vector<VariableInfo> variables(container.arrays.size());
    std::ranges::transform(container.arrays, variables.begin(), &StoredArray::info);
    return variables;
}

} // namespace

std::string Attributes::text(const std::string& name) const {
    const auto found = byName.find(name);
    return found == byName.end() || found->second.texts.empty() ? "" : found->second.texts.front();
}

std::vector<double> Attributes::numbers(const std::string& name) const {
    const auto found = byName.find(name);
    return found == byName.end() ? std::vector<double>() : found->second.numbers;
}

std::optional<double> Attributes::number(const std::string& name) const {
    const std::vector<double> all = numbers(name);
    return all.size() == 1 && std::isfinite(all[0]) ? std::optional(all[0]) : std::nullopt;
}

std::string StoredArray::group() const {
    return info.name.substr(0, leafStart(info.name));
}

std::string StoredArray::leaf() const {
    return info.name.substr(leafStart(info.name));
}

std::vector<std::string> StoredArray::words() const {
    static const QRegularExpression breaks(R"([^\p{L}]+|(?<=\p{Ll})(?=\p{Lu}))");
    std::vector<std::string> found;
    for (const QString& word : QString::fromStdString(leaf()).split(breaks, Qt::SkipEmptyParts))
        found.push_back(word.toLower().toStdString());
    return found;
}

bool StoredArray::isVector() const {
    return std::ranges::count_if(info.shape, [](Index length) { return length != 1; }) == 1;
}

OpenedFile openContainer(const OpenRequest& request, Container& container) {
    // Its values are scaled slice by slice, which reading it as plain netCDF or HDF5 would miss.
    const auto isOfMinc = [](const StoredArray& array) {
        return array.info.name.starts_with("/minc-2.0/") || array.attributes.text("varid").starts_with("MINC");
    };
    if (request.settings.variable.empty() && std::ranges::any_of(container.arrays, isOfMinc))
        throw request.file.error("is a MINC image, which FFT Explorer does not read",
                                 "Convert it to NIfTI with mnc2nii or nibabel.");
    for (auto& [name, attributes] : container.groups)
        unfoldJson(attributes);
    for (StoredArray& array : container.arrays) {
        unfoldJson(array.attributes);
        const auto group = container.groups.find(array.group());
        if (const std::string unit = group == container.groups.end() ? "" : unitBeside(group->second, array.leaf());
            !unit.empty() && statedUnit(array.attributes).empty())
            array.attributes.byName["units"].texts = {unit};
    }
    markAuxiliaryArrays(container);
    if (request.settings.variable.empty())
        settleDefaultArray(container, request.progress);
    std::vector<VariableInfo> variables = variablesOf(container);
    const std::size_t chosen = chooseVariable(request, variables);
    const StoredArray& array = container.arrays[chosen];

    OpenedFile opened(container.format, array.open());
    opened.setVariables(std::move(variables), chosen);
    unpackValues(opened, container, array);
    calibrateArrayAxes(opened, request, container, array);
    return opened;
}

} // namespace fftx
