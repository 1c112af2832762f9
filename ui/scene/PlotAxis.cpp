#include "scene/PlotAxis.h"

#include "analysis/Units.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

QString tickLabel(const std::string& number) {
    return QString::fromStdString(number).replace(u'-', u'−');
}

Ticks ticksIn(const PlotAxis& axis, const std::string& unit) {
    return {.title = plainLine(withUnit(axis.name, unit)), .unit = plainLine(unit)};
}

/// Degrees are divided as people divide a circle.
double roundTickStep(double least, bool isAngle) {
    if (isAngle && least > 10 && least <= 360)
        return least <= 15 ? 15 : least <= 30 ? 30 : least <= 45 ? 45 : least <= 90 ? 90 : least <= 180 ? 180 : 360;
    const double decade = std::pow(10.0, std::floor(std::log10(least)));
    const double leading = least / decade;
    return decade * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

/// Calls `use` with each multiple of `step` in the interval.
template <class Use>
void forMultiplesOf(double step, Interval values, const Use& use) {
    constexpr int mostTicks = 500;
    const double first = std::ceil(values.low / step - 1e-9);
    for (int i = 0; i < mostTicks && first + i <= values.high / step + 1e-9; ++i)
        use((first + i) * step + 0.0);
}

Ticks evenTicks(const PlotAxis& axis, const std::string& unit, Interval values, double pixels,
                double pixelsPerCharacter, const std::optional<ScaledUnit>& fixed) {
    const bool isPlain = unit.starts_with("dB") || unit == "°";
    const double size = std::max(std::abs(values.low), std::abs(values.high));
    ScaledUnit scaled = isPlain ? ScaledUnit{1, unit} : scaledUnit(unit, size);
    // A narrow band reads better as 1089.5 MHz than as 1.0895 GHz.
    if (scaled.factor > 1 && size < 10 * scaled.factor && values.size() < size / 100)
        scaled = scaledUnit(unit, size / 1000);
    scaled = fixed.value_or(scaled);
    const auto label = [&](double value, double step) {
        if (fixed && (step > 1e9 * scaled.factor || step < 1e-9 * scaled.factor))
            return fmt::format("{:.12g}", value / scaled.factor);
        const int decimals = std::clamp(-static_cast<int>(std::floor(std::log10(step / scaled.factor) + 1e-6)), 0, 15);
        return fmt::format("{:.{}f}", value / scaled.factor, decimals);
    };
    const auto stepFor = [&](double spacing) {
        const double least = values.size() / std::max(2.0, pixels / spacing);
        return roundTickStep(std::max(least, axis.tickUnit), unit == "°");
    };
    double step = stepFor(pixelsPerCharacter > 0 ? 48 : 30);
    if (pixelsPerCharacter > 0) {
        const std::size_t characters = std::max(label(values.low, step).size(), label(values.high, step).size());
        step = stepFor(std::max(48.0, static_cast<double>(characters + 3) * pixelsPerCharacter));
    }

    // One tick alone gives no scale. Finer ones have no room for all their labels.
    const double roomyStep = step;
    const auto hasTwoTicks = [&] { return std::floor(values.high / step) > std::ceil(values.low / step); };
    for (int attempt = 0; attempt < 2 && !hasTwoTicks() && step > axis.tickUnit; ++attempt)
        step = std::max(axis.tickUnit, roundTickStep(step / 2.6, unit == "°"));

    Ticks ticks = ticksIn(axis, scaled.unit);
    forMultiplesOf(step, values, [&](double value) {
        if (step < roomyStep && std::llround(value / step) % 2 != 0 && values.size() > 4 * step) {
            ticks.minorPlaces.push_back(axis.placeOfValue(value));
            return;
        }
        ticks.places.push_back(axis.placeOfValue(value));
        ticks.labels.push_back(tickLabel(label(value, step)));
    });
    return ticks;
}

/// Decades, with 2 and 5 between them where there is room. Each label has its own prefix, as in "100, 1k, 10k".
Ticks decadeTicks(const PlotAxis& axis, const std::string& unit, Interval values, double pixels) {
    const double pixelsPerDecade = pixels / std::log10(values.high / values.low);
    const int decadesPerLabel = static_cast<int>(std::ceil(48 / pixelsPerDecade));
    Ticks ticks = ticksIn(axis, unit);
    for (int decade = static_cast<int>(std::floor(std::log10(values.low))); decade <= std::log10(values.high);
         ++decade) {
        for (int digit = 1; digit < 10; ++digit) {
            const double value = digit * std::pow(10.0, decade);
            if (value < values.low || value > values.high)
                continue;
            if (digit == 1 ? decade % decadesPerLabel != 0 : (digit != 2 && digit != 5) || pixelsPerDecade < 150) {
                ticks.minorPlaces.push_back(axis.placeOfValue(value));
                continue;
            }
            const ScaledUnit scaled = scaledUnit(unit, value);
            const bool hasPrefix = (unit == "Hz" || unit == "s") && !scaled.unit.starts_with("×");
            ticks.places.push_back(axis.placeOfValue(value));
            ticks.labels.push_back(tickLabel(hasPrefix
                                                 ? fmt::format("{:g}{}", value / scaled.factor,
                                                               scaled.unit.substr(0, scaled.unit.size() - unit.size()))
                                                 : fmt::format("{:g}", value)));
        }
    }
    return ticks;
}

std::string shownUnitOf(const PlotAxis& axis) {
    return axis.mode == FrequencyAxis::Period ? periodUnit(axis.unit) : axis.unit;
}

PlotAxis convertedAxis(PlotAxis axis, const ScaledUnit& shown) {
    const bool isPeriod = axis.mode == FrequencyAxis::Period;
    axis.unit = isPeriod ? reciprocalUnit(shown.unit) : shown.unit;
    axis.first /= shown.factor;
    axis.step *= isPeriod ? shown.factor : 1 / shown.factor;
    return axis;
}

/// Unset unless `named` differs from `unit` in prefix at most.
std::optional<ScaledUnit> multipleNamed(const std::string& named, const std::string& unit) {
    if (named.starts_with("1/") && unit.starts_with("1/")) {
        const auto inverse = multipleNamed(named.substr(2), unit.substr(2));
        return inverse ? std::optional(ScaledUnit{1 / inverse->factor, named}) : std::nullopt;
    }
    const ScaledUnit common = commonUnits({unit}, {named}).front();
    return common.unit == named ? std::optional(common) : std::nullopt;
}

/// Of a word such as "×10⁻³".
std::optional<double> powerOfTenIn(const QString& word) {
    bool isNumber = false;
    const int exponent = word.mid(3).normalized(QString::NormalizationForm_KC).replace(u'−', u'-').toInt(&isNumber);
    const bool isPower = word.startsWith(u"×10") && isNumber && word[3].unicode() > u'9' && std::abs(exponent) <= 300;
    return isPower ? std::optional(std::pow(10.0, exponent)) : std::nullopt;
}

Ticks spacedTicks(const PlotAxis& axis, Interval view, double pixels, double pixelsPerCharacter, bool keepsUnit) {
    const std::string unit = shownUnitOf(axis);
    const auto [low, high] = std::minmax({axis.valueAt(view.low), axis.valueAt(view.high)});
    if (!std::isnormal(high - low))
        return ticksIn(axis, unit);
    if (axis.mode != FrequencyAxis::Linear && high > 12 * low)
        return decadeTicks(axis, unit, {low, high}, pixels);
    // Even steps crowd together at the upper end of a logarithmic axis.
    if (axis.mode != FrequencyAxis::Linear)
        pixels *= (1 - low / high) / std::log(high / low);
    return evenTicks(axis, unit, {low, high}, pixels, pixelsPerCharacter,
                     keepsUnit ? std::optional(ScaledUnit{1, unit}) : std::nullopt);
}

} // namespace

Index BinAxis::signedBinAt(Index position) const {
    const Index index = (position + rotation) % length;
    return !isOneSided && 2 * index >= length ? index - length : index;
}

double BinAxis::frequencyAt(Index position) const {
    return calibration.origin + static_cast<double>(signedBinAt(position)) * calibration.step;
}

double BinAxis::positionOf(double signedBin) const {
    const auto period = static_cast<double>(length);
    return std::fmod(signedBin - static_cast<double>(rotation) + 2 * period + 0.5, period) - 0.5;
}

double PlotAxis::placeOf(double position) const {
    if (mode == FrequencyAxis::Linear)
        return position;
    return (mode == FrequencyAxis::Log ? 1 : -1) * std::log10(std::max(position, 1e-30));
}

double PlotAxis::positionAt(double place) const {
    return mode == FrequencyAxis::Linear ? place : std::pow(10.0, mode == FrequencyAxis::Log ? place : -place);
}

double PlotAxis::valueAt(double place) const {
    const double value = first + positionAt(place) * step;
    return mode == FrequencyAxis::Period ? 1 / value : value;
}

double PlotAxis::placeOfValue(double value) const {
    return placeOf(((mode == FrequencyAxis::Period ? 1 / value : value) - first) / step);
}

void PlotAxis::cover(Interval positions, bool isImage) {
    const auto [low, high] = std::minmax({placeOf(positions.low), placeOf(positions.high)});
    // The margin keeps DC and Nyquist off the frame.
    const double share = mode == FrequencyAxis::Linear && positions.size() < 30 ? 0.04 : 0.012;
    const double margin = isImage || high == low ? 0.5 : share * (high - low);
    home = extent = {low - margin, high + margin};
}

Interval PlotAxis::limited(Interval view) const {
    const double middle = (view.low + view.high) / 2;
    const double least = link ? 3 / link->scale : std::abs(placeOf(positionAt(middle) + 3) - middle);
    const double size = std::max(view.size(), least);
    if (!(size < extent.size() * (1 - 1e-12)))
        return extent;
    const double low = std::clamp(middle - size / 2, extent.low, extent.high - size);
    return size == view.size() && view.low >= extent.low && view.high <= extent.high ? view : Interval{low, low + size};
}

Interval PlotAxis::viewIn(const Zoom& zoom) const {
    if (const auto found = zoom.find(zoomKey); found != zoom.end())
        return limited(found->second);
    const auto found = link ? zoom.find(link->zoomKey) : zoom.end();
    if (!link || found == zoom.end())
        return home;
    return limited(
        {(found->second.low - link->offset) / link->scale, (found->second.high - link->offset) / link->scale});
}

void PlotAxis::setViewIn(Zoom& zoom, Interval view) const {
    const AxisLink to = link.value_or(AxisLink{zoomKey});
    zoom.erase(zoomKey);
    if (view = limited(view); view == home)
        zoom.erase(to.zoomKey);
    else
        zoom[to.zoomKey] = {to.offset + view.low * to.scale, to.offset + view.high * to.scale};
}

Ticks ticksFor(const PlotAxis& axis, Interval view, double pixels, double pixelsPerCharacter) {
    const std::string unit = shownUnitOf(axis);
    const auto [low, high] = std::minmax({axis.valueAt(view.low), axis.valueAt(view.high)});
    const double typical = axis.mode == FrequencyAxis::Linear ? std::max(-low, high) : std::sqrt(low * high);
    std::optional<ScaledUnit> other = calendarUnit(unit, typical);
    if (!other && axis.mode != FrequencyAxis::Linear)
        other = lengthUnit(unit, typical);
    if (other && other->unit != unit && std::isnormal(high - low))
        return ticksFor(convertedAxis(axis, *other), view, pixels, pixelsPerCharacter);
    return spacedTicks(axis, view, pixels, pixelsPerCharacter, false);
}

Ticks ticksTitled(const QString& title, const PlotAxis& axis, Interval view, double pixels, double pixelsPerCharacter) {
    Ticks ticks = ticksFor(axis, view, pixels, pixelsPerCharacter);
    const std::string own = shownUnitOf(axis);
    const QStringList words = title.split(QRegularExpression(R"([\s()\[\],]+)"), Qt::SkipEmptyParts);
    std::optional<ScaledUnit> named;
    std::optional<double> power;
    for (QString word : words) {
        if (const std::optional<double> factor = powerOfTenIn(word)) {
            power = factor;
            continue;
        }
        const std::string unit = word.replace(QRegularExpression(R"(^(.+)(⁻¹|\^-1)$)"), R"(1/\1)").toStdString();
        if (const std::optional<ScaledUnit> multiple = multipleNamed(unit, own))
            named = multiple;
    }
    if (named || power) {
        ScaledUnit shown = named.value_or(ScaledUnit{1, own});
        shown.factor *= power.value_or(1);
        ticks = spacedTicks(convertedAxis(axis, shown), view, pixels, pixelsPerCharacter, true);
        // With a power of ten, the unit alone would be a wrong title.
        ticks.unit = power ? QString() : ticks.unit;
    }
    const bool isNamed = named || power || ticks.unit == plainLine(own) || words.contains(ticks.unit) ||
                         (ticks.unit.size() > 2 && words.contains(ticks.unit + 's'));
    ticks.title = isNamed ? title : title.isEmpty() ? ticks.unit : title + " (" + ticks.unit + ')';
    return ticks;
}

QString plainLine(const std::string& text) {
    QString line = QString::fromStdString(text);
    for (QChar& character : line) {
        if (character.category() == QChar::Other_Control || character.isNonCharacter())
            character = u' ';
    }
    return line;
}

double trueCellAspect(const PlotAxis& x, const PlotAxis& y) {
    constexpr double thinnest = 6;
    if (x.bins.has_value() != y.bins.has_value())
        return 0;
    const auto stepOf = [](const PlotAxis& axis) { return axis.bins ? axis.bins->calibration.step : axis.step; };
    const auto unitOf = [](const PlotAxis& axis) { return axis.bins ? axis.bins->calibration.unit : axis.unit; };
    const double aspect = std::abs(stepOf(y) / stepOf(x));
    const double shape = aspect * static_cast<double>(y.length) / static_cast<double>(x.length);
    return unitOf(x) == unitOf(y) && shape <= thinnest && shape >= 1 / thinnest ? aspect : 0;
}

} // namespace fftx
