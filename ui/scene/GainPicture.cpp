#include "scene/GainPicture.h"

#include "scene/Colouring.h"

#include <fmt/format.h>

namespace fftx {

void dimByGain(Picture& picture, const PlanPointer& gainPlan, const Frame& cells) {
    Picture gain{.plan = gainPlan, .viewport = picture.viewport, .colourMap = "grey"};
    colourImage(gain, cells, 0);
    picture.gain = cells;
    // What is blocked turns a dark grey, in which the spectrum can still be made out.
    mixImages(picture.image, gain.image, [](QRgb colour, QRgb share) {
        const int grey = qGray(colour) * 11 / 20;
        const auto mix = [&](int part) { return grey + (part - grey) * qGreen(share) / 255; };
        return qRgb(mix(qRed(colour)), mix(qGreen(colour)), mix(qBlue(colour)));
    });
}

void addGainCurves(Picture& picture, const Picture& gains, bool drawsGain) {
    PlotPlan plan = *picture.plan;
    const auto change = [](Curve curve, const std::function<double(double value, double gain)>& function,
                           const Curve& gain) {
        for (std::size_t i = 0; i < curve.points.size(); ++i) {
            curve.points[i].low = function(curve.points[i].low, gain.points[i].low);
            curve.points[i].high = function(curve.points[i].high, gain.points[i].high);
        }
        return curve;
    };
    const auto weighted = [&](double level, double gain) {
        return plan.rangeRule == RangeRule::Decibels ? level + 20 * std::log10(gain) : level * gain;
    };
    const std::size_t channels = picture.curves.size();
    for (std::size_t i = 0; i < channels; ++i) {
        picture.curves.push_back(change(picture.curves[i], weighted, gains.curves[i]));
        picture.curves[i].colour = -1;
    }
    // The gain reads off the plot's own axis, from a round value near its top that stands for a gain of one.
    const Interval range = picture.range;
    const double grain = std::pow(10.0, std::floor(std::log10(range.size() / 4)));
    double unity = std::floor((range.high - 0.02 * range.size()) / grain) * grain;
    // A gain that amplifies needs room above that.
    double peak = 1;
    for (const CurvePoint& point : gains.curves.front().points)
        peak = std::max(peak, point.high);
    if (peak > 1.001)
        unity = plan.rangeRule == RangeRule::Decibels ? std::floor((range.low + range.high) / 2 / grain) * grain
                                                      : unity / std::pow(10.0, std::ceil(std::log10(peak)));
    if (channels == 1)
        plan.layers.front().label = peak > 1.001 ? "restored" : "kept";
    const auto height = [&](double, double gain) { return std::max(weighted(unity, gain), range.low - range.size()); };
    if (drawsGain) {
        picture.curves.push_back(change(gains.curves.front(), height, gains.curves.front()));
        picture.curves.back().colour = static_cast<int>(channels);
        picture.curves.back().isExact = false;
        plan.layers.push_back({.label = "input", .colour = -1});
        plan.layers.push_back({.label = plan.rangeRule == RangeRule::Decibels
                                            ? fmt::format("gain (1 drawn at {:g} dB)", unity)
                                            : fmt::format("gain (1 drawn at {:g})", unity),
                               .colour = static_cast<int>(channels)});
    }
    picture.plan = std::make_shared<const PlotPlan>(std::move(plan));
}

} // namespace fftx
