#include "io/containers/ArrayValues.h"

#include "core/DTypes.h"
#include "core/Text.h"
#include "io/RawSource.h"
#include "io/SourceViews.h"
#include "io/Units.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace fftx {
namespace {

/// Classic netCDF has no unsigned types, so it keeps their bits in signed ones.
class UnsignedSource final : public Source {
public:
    explicit UnsignedSource(std::shared_ptr<Source> stored)
        : Source(numberType('u', elementBytes(stored->dtype())).value_or(stored->dtype()), stored->shape(),
                 stored->order()),
          m_stored(std::move(stored)) {}

    Array read(const Block& block, const Progress& progress) override {
        const auto values = std::make_shared<Array>(m_stored->read(block, progress));
        return {dtype(), values->layout(), values->base(), values};
    }

private:
    std::shared_ptr<Source> m_stored;
};

bool holdsUnsignedBits(const Attributes& attributes, DType stored) {
    return !isFloating(stored) && lowercase(attributes.text("_Unsigned")) == "true";
}

/// Bytes have none, as all their values are in use.
std::optional<double> netcdfDefaultFill(DType stored) {
    switch (stored) {
    case DType::Int16: return -32767;
    case DType::UInt16: return 65535;
    case DType::Int32: return -2147483647;
    case DType::UInt32: return 4294967295;
    case DType::Float32:
    case DType::Float64: return 0x1.ep122;
    default: return std::nullopt;
    }
}

void takeValidRange(Packing& packing, const Attributes& attributes, DType stored) {
    const auto limit = [&](const char* name, std::size_t end, double open) {
        const auto found = attributes.byName.find(attributes.numbers("valid_range").size() == 2 ? "valid_range" : name);
        if (found == attributes.byName.end() || found->second.numbers.empty())
            return open;
        const double value = found->second.numbers[std::min(end, found->second.numbers.size() - 1)];
        if (!found->second.isFloating || isFloating(stored))
            return value < 0 && holdsUnsignedBits(attributes, stored)
                       ? value + std::ldexp(1, 8 * int(elementBytes(stored)))
                       : value;
        // Limits in the unpacked type are in unpacked units.
        return packing.scale > 0 ? std::round((value - packing.offset) / packing.scale) : open;
    };
    const double lowest = limit("valid_min", 0, packing.lowestValid);
    const double highest = limit("valid_max", 1, packing.highestValid);
    if (lowest < highest)
        std::tie(packing.lowestValid, packing.highestValid) = std::pair(lowest, highest);
}

/// The names of the attributes that hold the scale and the offset.
std::pair<const char*, const char*> packingNames(const Attributes& attributes, DType stored) {
    if (attributes.number("conversion") && !attributes.text("unit").empty())
        return {"conversion", "offset"}; // Neurodata Without Borders
    // Beside counts, these names of no standard can only say what a count is worth.
    for (const auto& names : {std::pair("scale", "offset"),
                              {"Scale", "Offset"},
                              {"slope", "intercept"},
                              {"lsb", "offset"},
                              {"volts_per_count", "offset"}}) {
        if (!isFloating(stored) && !attributes.number("scale_factor") && attributes.number(names.first) &&
            !statedUnit(attributes).empty())
            return names;
    }
    return {"scale_factor", "add_offset"};
}

Packing packingOf(const Attributes& attributes, DType stored, bool hasNetcdfFill) {
    const auto [scaleName, offsetName] = packingNames(attributes, stored);
    const double scale = attributes.number(scaleName).value_or(0);
    Packing packing{scale != 0 ? scale : 1, attributes.number(offsetName).value_or(0),
                    attributes.numbers("_FillValue")};
    if (const auto fill = netcdfDefaultFill(stored);
        fill && hasNetcdfFill && packing.missing.empty() && !holdsUnsignedBits(attributes, stored))
        packing.missing.push_back(*fill);
    std::ranges::copy(attributes.numbers("missing_value"), std::back_inserter(packing.missing));
    std::erase_if(packing.missing, [](double mark) { return std::isnan(mark); });
    for (double& mark : packing.missing) {
        if (mark < 0 && holdsUnsignedBits(attributes, stored))
            mark += std::ldexp(1, 8 * int(elementBytes(stored)));
    }
    takeValidRange(packing, attributes, stored);
    return packing;
}

std::shared_ptr<Source> withStatedSign(std::shared_ptr<Source> stored, const Attributes& attributes) {
    if (holdsUnsignedBits(attributes, stored->dtype()))
        return std::make_shared<UnsignedSource>(std::move(stored));
    return stored;
}

} // namespace

void unpackValues(OpenedFile& opened, const Container& container, const StoredArray& array) {
    const Packing packing = packingOf(array.attributes, opened.source->dtype(), container.hasNetcdfFill);
    // A gain may multiply or divide.
    const bool hasGain =
        !isFloating(opened.source->dtype()) && packing.scale == 1 && array.attributes.number("gain").value_or(1) != 1;
    opened.setSource(unpackedSource(withStatedSign(opened.source, array.attributes), packing));
    opened.info.unit = statedUnit(array.attributes);
    if (hasGain && !opened.info.unit.empty())
        opened.info.warnings.push_back(
            fmt::format("The values are the stored counts, and not in {}: the file does not say how its gain applies.",
                        std::exchange(opened.info.unit, "")));
    if (packing.scale != 1 || packing.offset != 0)
        opened.addFact("Scaling", fmt::format("stored × {:.9g} + {:.9g}", packing.scale, packing.offset));
}

std::shared_ptr<Source> unpackedValues(const StoredArray& array) {
    const std::shared_ptr<Source> stored = array.open();
    return unpackedSource(withStatedSign(stored, array.attributes),
                          packingOf(array.attributes, stored->dtype(), false));
}

std::string statedUnit(const Attributes& attributes) {
    constexpr auto none = nameList("1", "-", "none", "_none_", "<undefined>", "unitless", "dimensionless");
    for (const char* name : {"units", "unit", "Units", "Unit", "Yunits"}) {
        const std::string spelling = attributes.text(name);
        const std::string word = lowercase(trimmed(spelling));
        if (word.empty() || std::ranges::count(none, word) > 0)
            continue;
        static const QRegularExpression angle("^degrees?_?(?:north|east|n|e)$");
        return angle.match(QString::fromStdString(word)).hasMatch() ? "deg" : unitSymbol(spelling);
    }
    return {};
}

std::string unitBeside(const Attributes& attributes, const std::string& name) {
    for (const char* ending : {"_units", "_unit", "Units", "Unit"}) {
        if (const std::string unit = attributes.text(name + ending); !unit.empty())
            return unitSymbol(unit);
    }
    return {};
}

} // namespace fftx
