#include "formats/containers/ArrayRoles.h"

#include "core/Layouts.h"
#include "core/Text.h"
#include "formats/Calibration.h"
#include "formats/containers/AxisVectors.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace fftx {
namespace {

/// A word in the middle of a name, as in "water_quality_index", says little.
template <std::size_t count>
bool hasWordAmong(const StoredArray& array, const std::array<std::string_view, count>& list) {
    const std::vector<std::string> words = array.words();
    return !words.empty() && std::ranges::count(list, words.front()) + std::ranges::count(list, words.back()) > 0;
}

bool describesOtherValues(const StoredArray& array) {
    constexpr auto words = nameList("flag", "flags", "mask", "masks", "quality", "qc", "qa", "dqf", "valid", "status",
                                    "thumb", "thumbnail", "preview", "rendering", "rendered", "metadata", "bounds",
                                    "bnds", "timestamp", "timestamps", "uncertainty", "flatfield", "trigger", "marker",
                                    "markers", "id", "lat", "lon", "latitude", "longitude");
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

/// A picture in bytes is a rendering of the wider one beside it.
void markRenderings(std::vector<StoredArray>& arrays) {
    const auto sides = [](const Shape& shape) { return std::ranges::count_if(shape, [](Index n) { return n >= 16; }); };
    double widerPicture = 0;
    for (const StoredArray& array : arrays) {
        if (array.info.role == VariableRole::Auxiliary || holdsBytes(array.info))
            continue;
        widerPicture = std::max(widerPicture, sides(array.info.shape) >= 2 ? valueCountOf(array.info.shape) : 0);
    }
    for (StoredArray& array : arrays) {
        const Shape& shape = array.info.shape;
        if (array.info.role != VariableRole::Unstated || !holdsBytes(array.info))
            continue;
        const bool isColour = shape.size() == 3 && (shape.back() == 3 || shape.back() == 4 || shape.front() == 3);
        const double count = valueCountOf(shape);
        if (sides(shape) == 2 && widerPicture > 0 && (isColour || 16 * widerPicture >= count))
            array.info.role = VariableRole::Auxiliary;
    }
}

/// A constant, a count or a grid of coordinates, judged by a block at its start and one in its middle.
bool isFeatureless(const StoredArray& array, const Progress& progress) {
    const std::shared_ptr<Source> source = array.open();
    const Shape& shape = source->shape();
    const auto longAxes = double(std::max<std::size_t>(1, longAxesOf(shape).size()));
    std::vector<double> slopes(shape.size());
    double first = 0;
    for (const bool isMiddle : {false, true}) {
        Block block = Block::whole(shape);
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            block.count[axis] = std::min(shape[axis], Index(std::pow(4097, 1 / longAxes)));
            block.start[axis] = isMiddle ? (shape[axis] - block.count[axis]) / 2 : 0;
        }
        const Array values = source->read(block, progress);
        Shape position(shape.size(), 0);
        first = isMiddle ? first : values.value(position).real();
        for (std::size_t axis = 0; !isMiddle && axis < shape.size(); ++axis) {
            Shape end = position;
            end[axis] = block.count[axis] - 1;
            slopes[axis] = (values.value(end).real() - first) / double(std::max<Index>(1, end[axis]));
        }
        do {
            const double value = values.value(position).real();
            double plane = first;
            for (std::size_t axis = 0; axis < shape.size(); ++axis)
                plane += slopes[axis] * double(block.start[axis] + position[axis]);
            if (!(std::abs(value - plane) <= 1e-6 * (std::abs(plane - first) + std::abs(slopes.back()))))
                return false;
        } while (advance(position, block.count));
    }
    return true;
}

/// Only among arrays of one size do the name and the type count.
auto claimOf(const StoredArray& array) {
    constexpr auto measured =
        nameList("data", "signal", "sig", "raw", "values", "samples", "waveform", "image", "img", "adc", "x", "y");
    constexpr auto accompanying =
        nameList("spectrum", "fft", "psd", "window", "win", "noise", "dark", "background", "gate", "sync", "ttl");
    const bool isTimes = isNamedAsTime(array) && array.leaf() != "T";
    return std::tuple(array.info.role, valueCountOf(array.info.shape), !isTimes && !hasWordAmong(array, accompanying),
                      hasWordAmong(array, measured), !holdsBytes(array.info),
                      !array.info.storedType.starts_with("complex"));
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
    ranked.reserve(container.arrays.size());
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
        const auto later = ranked.begin() + Index(i) + 1;
        const auto rivalsEnd = later + std::min<Index>(ranked.end() - later, mostTried);
        const double size = valueCountOf(array.info.shape);
        const auto isRival = [&](const StoredArray& other, double leastSize) {
            return other.info.role == VariableRole::Unstated && valueCountOf(other.info.shape) >= leastSize;
        };
        const auto isAxis = [&] {
            return array.isVector() && std::any_of(later, ranked.end(), couldBeAlongIt) &&
                   !hasTimeVector(container, array, progress) && startsRising(array, progress);
        };
        const auto isDull = [&] {
            return later != rivalsEnd && isRival(*later->second, size) && isFeatureless(array, progress) &&
                   std::any_of(later, rivalsEnd, [&](const auto& other) {
                       return isRival(*other.second, size) && !isNamedAsTime(*other.second) &&
                              !isFeatureless(*other.second, progress);
                   });
        };
        // A padded transform lies beside the signal that it was made from.
        const auto isDerived = [&] {
            return array.isVector() &&
                   std::any_of(later, rivalsEnd,
                               [&](const auto& other) {
                                   return isRival(*other.second, size / 4) &&
                                          valueCountOf(other.second->info.shape) < size &&
                                          hasTimeVector(container, *other.second, progress);
                               }) &&
                   !hasTimeVector(container, array, progress);
        };
        if (i < mostTried && array.info.role == VariableRole::Unstated && (isAxis() || isDull() || isDerived())) {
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
