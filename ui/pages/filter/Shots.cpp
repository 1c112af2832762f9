#include "pages/filter/Shots.h"

#include "plan/Timing.h"
#include "scene/Colouring.h"
#include "scene/ValueRange.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

bool canKeepBare(const ShotOrder& order) {
    const bool followsSettings = order.plot.stage != FilterStage::Input && order.plot.stage != FilterStage::Spectrum;
    return !followsSettings && order.previous && order.previous->plot.plan == order.plot.plan &&
           order.previous->bare->viewport == order.viewport;
}

/// Calls `change` with each pixel of an image and those at the same place in two others.
template <class Change>
void changePixels(QImage& image, const QImage& second, const QImage& third, Change change) {
    for (int y = 0; y < image.height(); ++y) {
        auto* const line = reinterpret_cast<QRgb*>(image.scanLine(y));
        const auto* const seconds = reinterpret_cast<const QRgb*>(second.constScanLine(y));
        const auto* const thirds = reinterpret_cast<const QRgb*>(third.constScanLine(y));
        for (int x = 0, width = image.width(); x < width; ++x)
            line[x] = change(line[x], seconds[x], thirds[x]);
    }
}

/// What is blocked turns a dark grey, in which the spectrum can still be made out.
QRgb dimmedBy(QRgb colour, int gain) {
    const int grey = qGray(colour) * 11 / 20;
    const auto mix = [&](int part) { return grey + (part - grey) * gain / 255; };
    return qRgb(mix(qRed(colour)), mix(qGreen(colour)), mix(qBlue(colour)));
}

Frame dividedTrace(Frame frame, Quantity quantity, double divisor) {
    for (Array* cells : {&frame.values, &frame.companion}) {
        *cells = cells->copy(DType::Float64);
        for (double& cell : std::span(cells->data<double>(), cells->size()))
            cell = quantity == Quantity::Decibels ? cell - 20 * std::log10(divisor) : cell / divisor;
    }
    return frame;
}

/// The filter bridges the gaps, but what it makes of them was never measured.
Frame traceWithGaps(Frame frame, const Array& measured, FrameRequest request) {
    request.x = frame.x;
    request.width = static_cast<int>(frame.values.size());
    const Array marks = renderFrame(measured, request).values.copy(DType::Float64);
    for (Array* cells : {&frame.values, &frame.companion}) {
        *cells = cells->copy(DType::Float64);
        std::transform(cells->data<double>(), cells->data<double>() + cells->size(), marks.data<double>(),
                       cells->data<double>(), [](double cell, double mark) { return std::isnan(mark) ? mark : cell; });
    }
    return frame;
}

class Photographer {
public:
    /// Notes the frames that an order needs.
    void list(const ShotOrder& order) {
        for (const PlanPointer& plan : {canKeepBare(order) ? nullptr : order.plot.plan, order.plot.gainPlan}) {
            for (std::size_t i = 0; plan && plan->message.empty() && i < plan->layers.size(); ++i) {
                for (const FrameRequest& request : framesOfLayer(*plan, plan->layers[i], order.viewport))
                    query.views.push_back({parseName<FilterStage>(plan->layers[i].source.key), request});
            }
        }
    }

    /// Once `frames` holds the answer.
    Shot shoot(const ShotOrder& order) {
        Shot shot = canKeepBare(order) ? *order.previous : bareShot(order);
        shot.picture = shot.bare;
        if (order.plot.stage == FilterStage::Input)
            m_input = shot.bare;
        if (order.plot.gainPlan)
            shot.picture =
                std::make_shared<const Picture>(shot.bare->plan->isImage ? masked(shot) : withGainCurve(shot));
        return shot;
    }

    FilterQuery query;
    std::vector<Frame> frames;

private:
    const Frame& frameOf(const PlotSource& source, const FrameRequest& request) const {
        const auto view = std::ranges::find_if(query.views, [&](const FilterView& listed) {
            return listed.request == request && nameOf(listed.stage) == source.key;
        });
        return frames.at(view - query.views.begin());
    }

    Picture tracesOf(const PlanPointer& plan, const Viewport& viewport, const std::vector<ScaledUnit>& units = {},
                     const LazyPointer<Array>& measured = {}) const {
        return makePicture(plan, viewport, [&](const PlotSource& source, const FrameRequest& request) {
            const auto layer = std::ranges::find(plan->layers, &source, [](const Layer& one) { return &one.source; });
            Frame frame = frameOf(source, request);
            if (measured)
                frame = traceWithGaps(frame, measured->get(), request);
            return units.size() > 1 ? dividedTrace(frame, request.quantity, units[layer->channel].factor) : frame;
        });
    }

    /// A result that resembles the input takes its range, so that the two can be compared and neither flickers.
    ValueRange suitedRange(const FilterPlot& plot, ValueRange own) const {
        if (!m_input || !m_input->message.empty())
            return own;
        const Interval input = m_input->range;
        Interval& range = own.interval;
        if (const double least = 1e-3 * input.size(); plot.stage == FilterStage::Difference && range.size() < least)
            range = {-least / 2, least / 2}; // Round-off should look like the nothing that it is.
        const double offCentre = std::abs(range.low + range.high - input.low - input.high) / 2;
        const bool resembles = offCentre < 0.4 * input.size() && range.size() < 1.8 * input.size() &&
                               range.size() > 0.2 * input.size() &&
                               (own.colourMap == m_input->colourMap || range.low > -0.4 * range.high);
        if (plot.stage == FilterStage::Result && plot.plan->isImage && !plot.trimsRange && resembles)
            return {input, m_input->colourMap};
        return own;
    }

    Shot bareShot(const ShotOrder& order) const {
        const PlotPlan& plan = *order.plot.plan;
        Shot shot{order.plot};
        if (!plan.isImage || !plan.message.empty()) {
            Picture picture = tracesOf(order.plot.plan, order.viewport, order.plot.units, order.plot.measured);
            picture.range = order.viewport.values.value_or(suitedRange(order.plot, {picture.range}).interval);
            shot.bare = std::make_shared<const Picture>(std::move(picture));
            return shot;
        }

        RangeSurvey survey;
        for (const Layer& layer : plan.layers) {
            const std::vector<FrameRequest> requests = framesOfLayer(plan, layer, order.viewport);
            survey.add(frameOf(layer.source, requests.front()), layer);
            shot.frames.push_back(frameOf(layer.source, requests.back()));
        }
        ValueRange range = suitedRange(order.plot, rangeFor(plan, survey));
        if (order.plot.trimsRange && !survey.sample.empty()) {
            std::ranges::sort(survey.sample);
            const std::size_t tail = survey.sample.size() / 200;
            const Interval bulk{survey.sample[tail], survey.sample[survey.sample.size() - 1 - tail]};
            range = {bulk.size() > 1e-4 * range.interval.size() ? bulk : range.interval, "grey"};
        }
        const bool isColour = shot.frames.size() == 3;
        const Picture blank{.plan = order.plot.plan,
                            .viewport = order.viewport,
                            .range = order.viewport.values.value_or(range.interval),
                            .colourMap = isColour ? "grey" : range.colourMap};
        std::vector<Picture> layers(shot.frames.size(), blank);
        for (std::size_t i = 0; i < layers.size(); ++i)
            colourImage(layers[i], shot.frames[i], 0);
        if (isColour)
            changePixels(layers[0].image, layers[1].image, layers[2].image,
                         [](QRgb red, QRgb green, QRgb blue) { return qRgb(qRed(red), qGreen(green), qBlue(blue)); });
        shot.bare = std::make_shared<const Picture>(std::move(layers.front()));
        return shot;
    }

    Picture masked(Shot& shot) const {
        Picture picture = *shot.bare;
        Picture gain{.plan = shot.plot.gainPlan, .viewport = picture.viewport, .colourMap = "grey"};
        const Layer& layer = gain.plan->layers.front();
        shot.gain = frameOf(layer.source, framesOfLayer(*gain.plan, layer, gain.viewport).back());
        colourImage(gain, shot.gain, 0);
        changePixels(picture.image, gain.image, gain.image,
                     [](QRgb colour, QRgb share, QRgb) { return dimmedBy(colour, qGreen(share)); });
        return picture;
    }

    /// The spectrum in grey, what is left of it in colour, and the gain itself.
    Picture withGainCurve(const Shot& shot) const {
        Picture picture = *shot.bare;
        const Picture gains = tracesOf(shot.plot.gainPlan, picture.viewport);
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
        if (channels == 1)
            plan.layers.front().label = "kept";
        // The gain reads off the plot's own axis, from a round value near its top that stands for a gain of one.
        const Interval range = picture.range;
        const double grain = std::pow(10.0, std::floor(std::log10(range.size() / 4)));
        const double unity = std::floor((range.high - 0.02 * range.size()) / grain) * grain;
        const auto height = [&](double, double gain) {
            return std::max(weighted(unity, gain), range.low - range.size());
        };
        if (shot.plot.drawsGain) {
            picture.curves.push_back(change(gains.curves.front(), height, gains.curves.front()));
            picture.curves.back().colour = static_cast<int>(channels);
            picture.curves.back().isExact = false;
            plan.layers.push_back({.label = plan.rangeRule == RangeRule::Decibels
                                                ? fmt::format("gain, 1 at {:g} dB", unity)
                                                : fmt::format("gain, 1 at {:g}", unity),
                                   .colour = static_cast<int>(channels)});
        }
        picture.plan = std::make_shared<const PlotPlan>(std::move(plan));
        return picture;
    }

    PicturePointer m_input;
};

} // namespace

Shots takeShots(Pipeline& pipeline, const FilterJob& job, const std::vector<ShotOrder>& orders,
                const Progress& progress) {
    Photographer photographer;
    for (const ShotOrder& order : orders)
        photographer.list(order);
    // A swap that still lacks its second data set shows the rest meanwhile.
    FilterJob possible = job;
    if (operationOf(job.settings) == FilterOperation::Swap && job.operand.isNull())
        possible.settings = {};
    const Stopwatch stopwatch;
    FilterAnswer answer = pipeline.filter(possible, photographer.query, progress);
    Shots taken{{}, std::move(answer.report), stopwatch.milliseconds()};
    photographer.frames = std::move(answer.frames);
    for (const ShotOrder& order : orders)
        taken.shots.push_back(std::make_shared<const Shot>(photographer.shoot(order)));
    return taken;
}

} // namespace fftx
