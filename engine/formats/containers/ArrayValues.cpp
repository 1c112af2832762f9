#include "formats/containers/ArrayValues.h"

#include "analysis/UnitNames.h"
#include "core/DTypes.h"
#include "core/Text.h"
#include "formats/RawSource.h"
#include "formats/SourceViews.h"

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

bool hasPhysicalUnit(const Attributes& attributes) {
    const std::string unit = lowercase(statedUnit(attributes));
    return !unit.empty() && !unit.starts_with("count") && !unit.starts_with("ad") && unit != "lsb";
}

/// The names of the attributes that hold the scale and the offset.
std::pair<const char*, const char*> packingNames(const Attributes& attributes, DType stored) {
    if (attributes.number("conversion") && !attributes.text("unit").empty())
        return {"conversion", "offset"}; // Neurodata Without Borders
    if (isFloating(stored) || attributes.number("scale_factor") || !hasPhysicalUnit(attributes))
        return {"scale_factor", "add_offset"};
    // Beside counts, these names of no standard say what a count is worth, unless a large number divides it.
    for (const auto& names : {std::pair("scale", "offset"),
                              {"Scale", "Offset"},
                              {"slope", "intercept"},
                              {"lsb", "offset"},
                              {"volts_per_count", "offset"},
                              {"y_increment", "y_origin"}}) {
        if (std::abs(attributes.number(names.first).value_or(10)) < 10)
            return names;
    }
    return {"scale_factor", "add_offset"};
}

/// The attribute that seems to scale counts, in a way that the file leaves open; else empty.
std::string unappliedScale(const Attributes& attributes) {
    static const QRegularExpression pattern(
        "gain|scal|^y_?(?:inc|mult)|slope|lsb|sensitivity|factor|_per_(?:count|bit)",
        QRegularExpression::CaseInsensitiveOption);
    const auto found = std::ranges::find_if(attributes.byName, [](const auto& entry) {
        return std::ranges::any_of(entry.second.numbers, [](double number) { return number != 1 && number != 0; }) &&
               pattern.match(QString::fromStdString(entry.first)).hasMatch();
    });
    return found == attributes.byName.end() || !hasPhysicalUnit(attributes) ? "" : found->first;
}

Packing packingOf(const Attributes& attributes, DType stored, bool hasNetcdfFill) {
    const auto [scaleName, offsetName] = packingNames(attributes, stored);
    const double scale = attributes.number(scaleName).value_or(0);
    Packing packing{scale != 0 ? scale : 1, attributes.number(offsetName).value_or(0),
                    attributes.numbers("_FillValue")};
    if (const auto fill = netcdfDefaultFill(stored);
        fill && hasNetcdfFill && packing.missing.empty() && !holdsUnsignedBits(attributes, stored))
        packing.missing.push_back(*fill);
    for (const char* name : {"missing_value", "fill_value", "nodata", "no_data", "NoData", "nodata_value"})
        std::ranges::copy(attributes.numbers(name), std::back_inserter(packing.missing));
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
    const std::string unapplied =
        isFloating(opened.source->dtype()) || packing.scale != 1 ? "" : unappliedScale(array.attributes);
    opened.setSource(unpackedSource(withStatedSign(opened.source, array.attributes), packing));
    opened.info.unit = statedUnit(array.attributes);
    if (!unapplied.empty())
        opened.info.warnings.push_back(
            fmt::format(R"(The values are the stored counts, and not in {}: the file does not say how "{}" applies.)",
                        std::exchange(opened.info.unit, ""), unapplied));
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
