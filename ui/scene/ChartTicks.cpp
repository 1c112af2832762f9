#include "scene/ChartTicks.h"

#include "scene/PlotGeometry.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

QString raisedNumber(int exponent) {
    QString text;
    for (const QChar character : QString::number(exponent))
        text += character == u'-' ? u'⁻' : QStringView(u"⁰¹²³⁴⁵⁶⁷⁸⁹").at(character.digitValue());
    return text;
}

QString logTickLabel(int digit, int decade) {
    if (decade >= -4 && decade <= 4)
        return QString::number(digit * std::pow(10.0, decade));
    return (digit == 1 ? QString() : QString::number(digit) + u'×') + "10" + raisedNumber(decade);
}

/// Labels at 1, 2 and 5 times each power of ten, or at fewer or more, as room allows.
Ticks logChartTicks(Interval view, double pixels, double spacing) {
    const double pixelsPerDecade = pixels / view.size();
    const int decadesPerLabel = static_cast<int>(std::ceil(spacing / pixelsPerDecade));
    Ticks ticks;
    for (auto decade = static_cast<int>(std::floor(view.low)); decade <= view.high; ++decade) {
        for (int digit = 1; digit < 10; ++digit) {
            const double place = decade + std::log10(digit);
            const double room = pixelsPerDecade * (digit == 2 || digit == 5   ? 0.3
                                                   : digit == 3 || digit == 7 ? 0.146
                                                                              : 0);
            if (place < view.low || place > view.high)
                continue;
            if (digit == 1 ? decade % decadesPerLabel == 0 : room >= spacing) {
                ticks.places.push_back(place);
                ticks.labels.push_back(logTickLabel(digit, decade));
            } else if (decadesPerLabel == 1) {
                ticks.minorPlaces.push_back(place);
            }
        }
    }
    return ticks;
}

QString givenTickLabel(double value) {
    int exponent = 0;
    const bool isLargePowerOfTwo = std::frexp(value, &exponent) == 0.5 && value > 1e4;
    return isLargePowerOfTwo ? '2' + raisedNumber(exponent - 1) : QString::number(value, 'g', 10);
}

/// Those of the given ticks whose labels do not collide.
Ticks thinnedTicks(const Ticks& all, double pixelsPerPlace, double pixelsPerCharacter) {
    Ticks ticks;
    for (qsizetype i = 0; i < all.places.size(); ++i) {
        const auto characters =
            static_cast<double>(all.labels[i].size() + ticks.labels.value(ticks.labels.size() - 1).size());
        const double room = pixelsPerCharacter > 0 ? (characters / 2 + 1.5) * pixelsPerCharacter : plotTypeSize;
        if (ticks.places.empty() || (all.places[i] - ticks.places.back()) * pixelsPerPlace >= room) {
            ticks.places.push_back(all.places[i]);
            ticks.labels.push_back(all.labels[i]);
        } else {
            ticks.minorPlaces.push_back(all.places[i]);
        }
    }
    return ticks;
}

Interval chartView(const ChartAxis& axis, std::vector<double> places) {
    if (!axis.categories.empty())
        return {-0.6, static_cast<double>(axis.categories.size()) - 0.4};
    for (const auto& [value, label] : axis.rules)
        places.push_back(placeOnAxis(axis, value));
    std::erase_if(places, [](double place) { return !std::isfinite(place); });
    if (places.empty())
        return {};
    const auto [low, high] = std::ranges::minmax(places);
    // Less than a decade of a logarithmic axis would have too few round values, and make noise look large.
    const double least = axis.isLog && axis.ticks.empty() ? 0.9 : 0;
    const double margin = std::max(high > low ? 0.05 * (high - low) : 0.5, (least - (high - low)) / 2);
    return {low - margin, high + margin};
}

} // namespace

double placeOnAxis(const ChartAxis& axis, double value) {
    return axis.isLog ? std::log10(value) : value;
}

FittedAxis fitAxis(const ChartAxis& axis, const std::vector<double>& places, double pixels, double pixelsPerCharacter) {
    const Interval view = chartView(axis, places);
    Ticks given;
    for (const std::string& name : axis.categories) {
        given.places.push_back(static_cast<double>(given.places.size()));
        given.labels.push_back(plainLine(name));
    }
    for (const double value : axis.ticks) {
        if (const double place = placeOnAxis(axis, value); place >= view.low && place <= view.high) {
            given.places.push_back(place);
            given.labels.push_back(givenTickLabel(value));
        }
    }
    pixels = std::max(pixels, 20.0);
    Ticks ticks = !given.places.empty() ? thinnedTicks(given, pixels / view.size(), pixelsPerCharacter)
                  : axis.isLog          ? logChartTicks(view, pixels, pixelsPerCharacter > 0 ? 42 : 22)
                                        : ticksFor({.name = axis.title}, view, pixels, pixelsPerCharacter);
    if (ticks.title.isEmpty())
        ticks.title = plainLine(axis.title);
    return {view, ticks};
}

} // namespace fftx
