#include "io/containers/ArrayRoles.h"

#include "core/Text.h"
#include "io/containers/AxisVectors.h"

#include <algorithm>
#include <set>

namespace fftx {
namespace {

template <std::size_t count>
bool hasWordAmong(const StoredArray& array, const std::array<std::string_view, count>& list) {
    const std::vector<std::string> words = array.words();
    return std::ranges::find_first_of(words, list) != words.end();
}

bool describesOtherValues(const StoredArray& array) {
    constexpr auto words =
        nameList("flag", "flags", "mask", "masks", "quality", "qc", "qa", "dqf", "valid", "status", "thumb",
                 "thumbnail", "preview", "rendering", "rendered", "metadata", "bounds", "bnds", "timestamp",
                 "timestamps", "uncertainty", "flatfield", "lat", "lon", "latitude", "longitude");
    const std::string standardName = array.attributes.text("standard_name");
    const auto& attributes = array.attributes.byName;
    return array.info.storedType == "bool" || standardName.ends_with("_flag") || attributes.contains("flag_values") ||
           attributes.contains("flag_masks") || attributes.contains("flag_meanings") || hasWordAmong(array, words);
}

/// The arrays that others name as their coordinates, bounds or flags.
std::set<std::string> namesReferredTo(const Container& container) {
    std::set<std::string> names;
    for (const StoredArray& array : container.arrays) {
        for (const Dimension& dimension : array.dimensions)
            names.insert(dimension.coordinate);
        for (const char* attribute : {"coordinates", "ancillary_variables", "bounds", "climatology"}) {
            const std::string list = array.attributes.text(attribute);
            for (const std::string_view name : split(list, ' ')) {
                if (name != array.leaf())
                    names.insert(array.group() + std::string(name));
            }
        }
    }
    return names;
}

bool holdsBytes(const VariableInfo& info) {
    return info.storedType == "uint8" || info.storedType == "int8";
}

/// Bytes beside wider values of the same length are flags, and a picture in bytes is a rendering of the wider one.
void markRenderings(std::vector<StoredArray>& arrays) {
    const auto sides = [](const Shape& shape) { return std::ranges::count_if(shape, [](Index n) { return n >= 16; }); };
    std::set<double> widerCounts;
    double widerPicture = 0;
    for (const StoredArray& array : arrays) {
        if (array.info.role == VariableRole::Auxiliary || holdsBytes(array.info))
            continue;
        widerCounts.insert(valueCountOf(array.info.shape));
        widerPicture = std::max(widerPicture, sides(array.info.shape) >= 2 ? valueCountOf(array.info.shape) : 0);
    }
    for (StoredArray& array : arrays) {
        const Shape& shape = array.info.shape;
        if (array.info.role != VariableRole::Unstated || !holdsBytes(array.info))
            continue;
        const bool isColour = shape.size() == 3 && (shape.back() == 3 || shape.back() == 4 || shape.front() == 3);
        const double count = valueCountOf(shape);
        if (widerCounts.contains(count) ||
            (sides(shape) == 2 && widerPicture > 0 && (isColour || 16 * widerPicture >= count)))
            array.info.role = VariableRole::Auxiliary;
    }
}

/// Only among arrays of one size does the name count.
auto claimOf(const StoredArray& array) {
    constexpr auto words = nameList("data", "signal", "sig", "raw", "values", "samples", "waveform", "image", "img");
    const bool isRealType = !array.info.storedType.starts_with("complex");
    return std::tuple(array.info.role, valueCountOf(array.info.shape), hasWordAmong(array, words), isRealType,
                      !isNamedAsTime(array));
}

} // namespace

void markAuxiliaryArrays(Container& container) {
    constexpr double fewestSamples = 16;
    const std::set<std::string> referredTo = namesReferredTo(container);
    const bool hasSamples = std::ranges::any_of(
        container.arrays, [](const StoredArray& array) { return valueCountOf(array.info.shape) >= fewestSamples; });
    for (StoredArray& array : container.arrays) {
        const bool isSetting = valueCountOf(array.info.shape) < (hasSamples ? fewestSamples : 2);
        if (array.info.role == VariableRole::Unstated &&
            (isSetting || referredTo.contains(array.info.name) || describesOtherValues(array)))
            array.info.role = VariableRole::Auxiliary;
    }
    markRenderings(container.arrays);
}

void settleDefaultArray(Container& container, const Progress& progress) {
    std::vector<std::pair<decltype(claimOf(container.arrays[0])), StoredArray*>> ranked;
    for (StoredArray& array : container.arrays)
        ranked.emplace_back(claimOf(array), &array);
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });

    constexpr std::size_t mostTried = 8;
    for (std::size_t i = 0; i < ranked.size(); ++i) {
        StoredArray& array = *ranked[i].second;
        const auto couldBeAlongIt = [&](const auto& other) {
            const VariableInfo& info = other.second->info;
            return info.role != VariableRole::Auxiliary &&
                   std::ranges::count(info.shape, Index(valueCountOf(array.info.shape))) > 0;
        };
        const bool isAxis = i < mostTried && array.info.role == VariableRole::Unstated && array.isVector() &&
                            std::any_of(ranked.begin() + Index(i) + 1, ranked.end(), couldBeAlongIt) &&
                            !hasTimeVector(container, array, progress) && startsRising(array, progress);
        if (isAxis) {
            array.info.role = VariableRole::Auxiliary;
            continue;
        }
        for (std::size_t other = i + 1; other < ranked.size(); ++other)
            ranked[other].second->info.role = std::min(ranked[other].second->info.role, VariableRole::Unstated);
        array.info.role = VariableRole::Measurement;
        return;
    }
}

} // namespace fftx
