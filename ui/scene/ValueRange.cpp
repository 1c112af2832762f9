#include "scene/ValueRange.h"

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

template <class Real>
void surveyCells(RangeSurvey& survey, std::span<const Real> cells, const Layer& layer, bool areMaxima) {
    const Real zero = layer.quantity == Quantity::Decibels ? -std::numeric_limits<Real>::infinity() : 0;
    survey.isAllZero &= std::ranges::all_of(cells, [&](Real cell) { return cell == zero; });
    double least = survey.least;
    double greatest = survey.greatest;
    double second = survey.secondGreatest;
    for (const Real cell : cells) {
        const double value = cell * layer.factor;
        if ((value >= least && value <= second) || !std::isfinite(value))
            continue;
        least = std::min(least, value);
        if (areMaxima) {
            second = std::max(second, std::min(value, greatest));
            greatest = std::max(greatest, value);
        }
    }
    std::tie(survey.least, survey.greatest, survey.secondGreatest) = std::tuple(least, greatest, second);
    // An odd stride does not fall in step with the rows of the usual sizes.
    for (std::size_t i = 0; areMaxima && i < cells.size(); i += (cells.size() >> 14) | 1) {
        if (std::isfinite(cells[i]))
            survey.sample.push_back(cells[i] * layer.factor);
    }
}

double percentileOf(std::vector<double> values, double share) {
    const auto rank = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, rank);
    return *rank;
}

Interval decibelRange(const PlotPlan& plan, const RangeSurvey& survey, double top) {
    const double depth = plan.roundOff > 0 ? -20 * std::log10(plan.roundOff) : 100;
    std::vector<double> levels = survey.sample;
    std::erase_if(levels, [&](double level) { return level < top - depth; });
    // Where most bins are round-off, the few others stand on an empty floor.
    const bool isSparse = 2 * levels.size() < survey.sample.size() || survey.sample.size() < 8;
    double low = top - 60;
    if (!levels.empty() && isSparse)
        low = std::min(low, percentileOf(levels, 0.02) - 10);
    else if (!levels.empty() && plan.isImage)
        low = percentileOf(levels, 0.02);
    else if (!levels.empty())
        low = std::max(percentileOf(levels, 0.05) - 20, survey.least - 3);
    low = std::clamp(low, top - (plan.isImage ? std::min(depth, 120.0) : depth), top - 20);
    if (!plan.isImage)
        return {5 * std::floor(low / 5), top + 0.05 * (top - low)};
    // One cell far above the rest, such as a photograph's DC, should not use up the colours.
    const bool hasLoneTop = !plan.topLevel && !isSparse && survey.secondGreatest > low + 20;
    return {std::floor(low), std::ceil(hasLoneTop ? survey.secondGreatest : top)};
}

/// The top of a linear image of a spectrum, which would be blank if a few strong bins set it.
double linearImageTop(const PlotPlan& plan, const RangeSurvey& survey, double largest, double share) {
    if (!plan.isSpectrum || survey.sample.empty() || plan.topLevel)
        return largest;
    std::vector<double> sizes = survey.sample;
    for (double& size : sizes)
        size = std::abs(size);
    const double typical = percentileOf(std::move(sizes), share);
    return typical < largest / 20 && typical > 10 * plan.roundOff * largest ? typical : largest;
}

Interval paddedRange(double low, double high) {
    // Values that differ only by rounding are shown as the constant that they are.
    if (high - low <= 1e-13 * std::abs(high)) {
        const double half = high == 0 ? 1 : std::abs(high) / 2;
        return {high - half, high + half};
    }
    return {low - 0.06 * (high - low), high + 0.06 * (high - low)};
}

ValueRange automaticRange(const PlotPlan& plan, const RangeSurvey& survey) {
    if (plan.rangeRule == RangeRule::Turn)
        return {plan.isImage ? Interval{-180, 180} : Interval{-200, 200}, plan.colourMap};
    const Layer& layer = plan.layers.front();
    double top = survey.greatest;
    if (plan.topLevel) {
        const double level = survey.topLevel;
        top = plan.rangeRule == RangeRule::Decibels ? 20 * layer.factor * std::log10(level) : level;
    }
    if (!std::isfinite(top))
        return {plan.rangeRule == RangeRule::Decibels ? Interval{-100, 0} : Interval{0, 1}, plan.colourMap};
    if (plan.rangeRule == RangeRule::Decibels)
        return {decibelRange(plan, survey, top), plan.colourMap};
    if (plan.rangeRule == RangeRule::FromZero) {
        top = plan.isImage ? linearImageTop(plan, survey, top, 0.999) : 1.06 * top;
        return {{0, top > 0 ? top : 1}, plan.colourMap};
    }

    double largest = std::max(std::abs(survey.least), std::abs(top));
    // A part that is only round-off, such as the imaginary part of an even signal's spectrum, should look like zero.
    const bool isRoundOff = plan.kind != PlotKind::Phase && largest <= plan.roundOff * survey.strongestBin;
    if (isRoundOff)
        largest = survey.strongestBin;
    if (!plan.isImage)
        return {isRoundOff ? paddedRange(-largest, largest) : paddedRange(survey.least, top)};
    if (plan.rangeRule == RangeRule::Signal && !isRoundOff && std::min(-survey.least, top) < 0.2 * largest)
        return {survey.least < top ? Interval{survey.least, top} : paddedRange(top, top), "grey"};
    largest = isRoundOff ? largest : linearImageTop(plan, survey, largest, 0.99);
    return {largest > 0 ? Interval{-largest, largest} : Interval{-1, 1}, "diverging"};
}

} // namespace

void RangeSurvey::add(const Frame& frame, const Layer& layer) {
    if (layer.quantity == Quantity::Phase) {
        RangeSurvey magnitudes;
        magnitudes.add({.values = frame.companion}, {});
        strongestBin = std::max(strongestBin, magnitudes.greatest);
        return;
    }
    for (const Array* cells : {&frame.values, &frame.companion}) {
        if (cells->isNull())
            continue;
        const bool areMaxima = cells == &frame.values;
        if (cells->dtype() == DType::Float32)
            surveyCells<float>(*this, std::span(cells->data<float>(), cells->size()), layer, areMaxima);
        else
            surveyCells<double>(*this, std::span(cells->data<double>(), cells->size()), layer, areMaxima);
    }
}

void fixValueRange(PlotPlan& plan, const std::vector<double>& ends) {
    if (ends.size() == 2)
        std::tie(plan.rangeLow, plan.rangeHigh) = std::pair(ends[0], ends[1]);
}

ValueRange rangeFor(const PlotPlan& plan, const RangeSurvey& survey) {
    ValueRange range = automaticRange(plan, survey);
    Interval& interval = range.interval;
    if (plan.trimsRange && plan.isImage && !survey.sample.empty()) {
        const Interval bulk{percentileOf(survey.sample, 0.005), percentileOf(survey.sample, 0.995)};
        range = {bulk.size() > 1e-4 * interval.size() ? bulk : interval, "grey"};
    }
    if ((plan.peaks || !plan.gauges.empty()) && !plan.isImage) // Room for the labels.
        interval.high += 0.2 * interval.size();
    const double size = interval.size();
    interval = {plan.rangeLow.value_or(interval.low), plan.rangeHigh.value_or(interval.high)};
    if (interval.size() <= 0 && plan.rangeHigh)
        interval.low = interval.high - std::max(size, 1e-9 * std::abs(interval.high));
    else if (interval.size() <= 0)
        interval.high = interval.low + std::max(size, 1e-9 * std::abs(interval.low));
    // The colours then follow from the ends alone, as a diverging map is true only with zero in its middle.
    if (plan.isImage && plan.rangeRule == RangeRule::Signal && plan.rangeLow && plan.rangeHigh)
        range.colourMap = interval.low == -interval.high ? "diverging" : "grey";
    return range;
}

ValueRange rangeBeside(const PlotPlan& plan, ValueRange own, const ValueRange& input) {
    Interval& range = own.interval;
    const double size = input.interval.size();
    if (plan.rangeRule == RangeRule::Signed) {
        if (range.size() < 1e-3 * size)
            range = {-5e-4 * size, 5e-4 * size}; // Round-off should look like the nothing that it is.
        return own;
    }
    const double offCentre = std::abs(range.low + range.high - input.interval.low - input.interval.high) / 2;
    const bool resembles = offCentre < 0.4 * size && range.size() < 1.8 * size && range.size() > 0.2 * size &&
                           (own.colourMap == input.colourMap || range.low > -0.4 * range.high);
    return plan.isImage && resembles ? input : own;
}

} // namespace fftx
