#include "formats/Sensitivity.h"

#include "analysis/Levels.h"
#include "analysis/UnitNames.h"
#include "analysis/Units.h"
#include "core/DTypes.h"
#include "core/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace fftx {
namespace {

/// `size` of `output` for one `measured`.
struct Sensitivity {
    double size = 1;
    std::string output;
    std::string measured;
};

bool isDigitAt(std::string_view text, std::size_t at) {
    return at < text.size() && std::isdigit(static_cast<unsigned char>(text[at])) != 0;
}

/// At semicolons, and at commas that are no decimal marks.
std::vector<std::string> sensitivityParts(std::string text) {
    for (const std::string_view space : {"\u00A0", "\u202F", "\u2009"}) {
        for (std::size_t at = text.find(space); at != std::string::npos; at = text.find(space))
            text.replace(at, space.size(), " ");
    }
    std::vector<std::string> parts(1);
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view before = trimmed(parts.back());
        const bool isInNumber = !before.empty() && before.find_first_not_of("+0123456789") == std::string_view::npos;
        if (text[at] == ',' && isInNumber && isDigitAt(text, at + 1))
            parts.back() += '.';
        else if (text[at] == ',' || text[at] == ';')
            parts.emplace_back();
        else
            parts.back() += text[at];
    }
    return parts;
}

Sensitivity parseSensitivity(std::string_view text) {
    text = trimmed(text);
    std::size_t end = std::min(text.find_first_not_of("+-.0123456789"), text.size());
    if (end < text.size() && (text[end] == 'e' || text[end] == 'E') &&
        (isDigitAt(text, end + 1) || isDigitAt(text, end + 2)))
        end = std::min(text.find_first_not_of("0123456789", end + 2), text.size());
    const std::size_t slash = std::min(text.find('/', end), text.size());
    Sensitivity sensitivity{isDigitAt(text, end - 1) ? parseNumber(text.substr(0, end)) : 0,
                            unitSymbol(text.substr(end, slash - end)),
                            unitSymbol(text.substr(std::min(slash + 1, text.size())))};
    if (!(sensitivity.size > 0) || !std::isnormal(1 / sensitivity.size) || sensitivity.output.empty() ||
        sensitivity.measured.empty() || isDigitAt(sensitivity.output, 0))
        throw Error(ErrorCode::Usage, fmt::format("\"{}\" is not a sensitivity.", text),
                    "Give a positive number and two units, such as 100 mV/g or 10 mV/(m/s²).");
    return sensitivity;
}

/// What turns values in `unit` into what the sensor measures. Values that name no unit are taken as volts where the
/// sensor gives a voltage, and otherwise as in the sensor's own unit.
std::optional<double> sensorFactor(const Sensitivity& sensitivity, std::string unit) {
    if (unit.empty())
        unit = commonUnits({sensitivity.output}, {"V"}).front().unit;
    const ScaledUnit converted = commonUnits({unit}, {sensitivity.output}).front();
    return converted.unit == sensitivity.output ? std::optional(1 / converted.factor / sensitivity.size) : std::nullopt;
}

/// A table's labels end in their unit.
void setChannelUnits(SourceInfo& info, const std::vector<std::string>& before, const std::vector<std::string>& units) {
    for (std::size_t channel = 0; info.channelAxis >= 0 && channel < info.axes[info.channelAxis].labels.size();
         ++channel) {
        std::string& label = info.axes[info.channelAxis].labels[channel];
        if (const std::string ending = withUnit("", before[channel]); !ending.empty() && label.ends_with(ending))
            label = withUnit(label.substr(0, label.size() - ending.size()), units[channel]);
    }
    const bool isShared = std::ranges::count(units, units.front()) == std::ssize(units);
    info.unit = isShared ? units.front() : "";
    info.channelUnits = isShared ? std::vector<std::string>() : units;
}

class ScaledSource final : public Source {
public:
    ScaledSource(std::shared_ptr<Source> source, std::vector<double> factors, int channelAxis)
        : Source(scaledType(source->dtype()), source->shape(), source->order()), m_source(std::move(source)),
          m_factors(std::move(factors)), m_axis(m_factors.size() > 1 ? channelAxis : -1) {}

    Array read(const Block& block, const Progress& progress) override {
        const Array scaled = scaledAlong(m_source->read(block, progress), std::max(m_axis, 0), [&](Index position) {
            return m_factors[m_axis < 0 ? 0 : block.start[m_axis] + position];
        });
        return scaled.dtype() == dtype() && order() == Order::C ? scaled : scaled.copy(dtype(), order());
    }

    /// Counts stay counts on their way to a fold.
    std::optional<StoredSamples> stored() const override {
        std::optional<StoredSamples> samples = m_axis < 0 ? m_source->stored() : std::nullopt;
        if (!samples || (isFloating(samples->part) && dtype() != m_source->dtype()))
            return std::nullopt;
        samples->fullScale /= m_factors.front();
        return samples;
    }
    void readStored(const Block& block, void* target) const override { m_source->readStored(block, target); }

private:
    static DType scaledType(DType type) {
        const Precision precision = std::min(precisionOf(type), Precision::Double);
        return isComplex(type) ? complexType(precision) : realType(precision);
    }

    std::shared_ptr<Source> m_source;
    std::vector<double> m_factors;
    int m_axis;
};

} // namespace

std::vector<double> applyValueUnits(SourceInfo& info, const SourceSettings& settings) {
    const bool hasUnit = !trimmed(settings.valueUnit).empty();
    const bool hasSensor = !trimmed(settings.sensitivity).empty();
    if (!hasUnit && !hasSensor)
        return {};
    const std::size_t channels = info.channelAxis < 0 ? 1 : info.shape[info.channelAxis];
    const std::vector<std::string> before =
        info.channelUnits.empty() ? std::vector(channels, info.unit) : info.channelUnits;
    std::vector<std::string> units = hasUnit ? std::vector(channels, unitSymbol(settings.valueUnit)) : before;
    std::vector<double> factors(channels, 1);

    const std::vector<std::string> parts =
        hasSensor ? sensitivityParts(settings.sensitivity) : std::vector<std::string>();
    if (parts.size() > 1 && parts.size() != channels)
        throw Error(
            ErrorCode::Usage, fmt::format("There are {} sensitivities for {} channels.", parts.size(), channels),
            "Give one for all, or one for each of the file's channels; an empty one leaves its channel as it is.");
    bool isUsed = false;
    for (std::size_t channel = 0; channel < channels && hasSensor; ++channel) {
        const std::string& text = parts[parts.size() == 1 ? 0 : channel];
        if (trimmed(text).empty())
            continue;
        const Sensitivity sensitivity = parseSensitivity(text);
        const std::optional<double> factor = sensorFactor(sensitivity, units[channel]);
        // One sensitivity for all passes over the channels that measure something else.
        if (!factor && (parts.size() > 1 || (!isUsed && channel + 1 == channels)))
            throw Error(ErrorCode::Usage,
                        fmt::format("The values are in {}, which a sensitivity in {} cannot convert.", units[channel],
                                    sensitivity.output),
                        fmt::format("Give it in {}/{}, or name the unit that the values really have.", units[channel],
                                    sensitivity.measured));
        if (factor)
            std::tie(factors[channel], units[channel], isUsed) = std::tuple(*factor, sensitivity.measured, true);
    }
    setChannelUnits(info, before, units);
    if (std::ranges::count(factors, factors.front()) == std::ssize(factors))
        factors.resize(factors.front() == 1 ? 0 : 1);
    return factors;
}

std::shared_ptr<Source> scaledSource(std::shared_ptr<Source> source, std::vector<double> factors, int channelAxis) {
    if (factors.empty())
        return source;
    return std::make_shared<ScaledSource>(std::move(source), std::move(factors), channelAxis);
}

} // namespace fftx
