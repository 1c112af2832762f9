#include "paint/BareSpectrum.h"

#include "core/Text.h"
#include "formats/Save.h"
#include "paint/FigurePage.h"
#include "scene/ValueRange.h"

#include <fmt/format.h>

namespace fftx {
namespace {

/// Unlike a figure's range, it clips nothing but round-off.
Interval bareRange(const PlotPlan& plan, const RangeSurvey& survey) {
    Interval range =
        survey.least < survey.greatest ? Interval{survey.least, survey.greatest} : rangeFor(plan, survey).interval;
    if (plan.rangeRule == RangeRule::Decibels && plan.roundOff > 0)
        range.low = std::max(range.low, range.high + 20 * std::log10(plan.roundOff));
    range = {plan.rangeLow.value_or(range.low), plan.rangeHigh.value_or(range.high)};
    if (!(range.size() > 0))
        throw Error(ErrorCode::Usage, "The range of levels is empty.", "Put its low end below its high end.");
    return range;
}

struct BarePixels {
    PlanPointer plan;
    /// The top row first.
    Array values;
    RangeSurvey survey;
};

BarePixels barePixelsOf(const Figure& figure) {
    Figure alone = figure;
    alone.view.frequencyAxis = FrequencyAxis::Linear;
    alone.view.peaks = 0;
    if (alone.view.comparison == Comparison::Overlay)
        alone.pinned.clear();
    const PlanPointer plan = plansOfFigure(alone).front();

    if (plan->layers.front().overview)
        throw Error(ErrorCode::TooLarge, "A long recording has too many values for one pixel each.",
                    "Save the magnitude, or a figure.");
    const Index rows = plan->isImage ? plan->y.length : std::ssize(plan->layers);
    const Array pixels = Array::zeros(DType::Float64, {rows, plan->x.length});
    RangeSurvey survey;
    for (Index i = 0; i < std::ssize(plan->layers); ++i) {
        const Layer& layer = plan->layers[i];
        const Frame frame = exactFrame(layer.source, wholeRequest(layer.source.section, layer.quantity));
        if (frame.x.size() != plan->x.length)
            throw Error(ErrorCode::Usage, "This plot's traces differ in length.", "Save the magnitude instead.");
        const Array target = plan->isImage ? pixels : pixels.sliced({{i, i + 1}});
        frame.values.copyTo(target);
        for (double& value : std::span(target.data<double>(), target.size()))
            value *= layer.factor;
        survey.add({.values = target}, {.quantity = Quantity::Real});
    }

    return {plan, plan->isImage && !plan->y.runsDown ? pixels.sliced({{.step = -1}}) : pixels, survey};
}

} // namespace

bool isTiffPath(const std::string& path) {
    return lowercase(path).ends_with(".tif") || lowercase(path).ends_with(".tiff");
}

void checkBarePath(const std::string& path) {
    if (!isTiffPath(path) && !lowercase(path).ends_with(".png"))
        throw Error(ErrorCode::Usage, "A bare spectrum is saved as PNG or TIFF.", "End the name in .png or .tif.");
}

BareScale saveBareSpectrum(const std::string& path, const Figure& figure) {
    checkBarePath(path);
    const BarePixels bare = barePixelsOf(figure);
    if (isTiffPath(path)) {
        saveFloatTiff(path, bare.values);
        return {bare.plan->value.unit};
    }
    const Interval range = bareRange(*bare.plan, bare.survey);
    savePng16(path, bare.values, range.low, range.high);
    return {bare.plan->value.unit, range};
}

QImage previewBareSpectrum(const Figure& figure, QSize room, std::string& note) {
    const BarePixels bare = barePixelsOf(figure);
    const Interval range = bareRange(*bare.plan, bare.survey);
    const Shape& shape = bare.values.shape();
    note = fmt::format("{} × {} pixels, one for each bin", shape[1], shape[0]);
    FrameRequest request = wholeRequest(plainSection(shape, 1, 0), Quantity::MeanReal);
    const QSize fitted = QSize(request.width, request.height).scaled(room, Qt::KeepAspectRatio).expandedTo({24, 24});
    std::tie(request.width, request.height) = std::pair(fitted.width(), fitted.height());
    const Array cells = exactFrame({{product::Given{bare.values}}}, request).values;
    QImage image(static_cast<int>(cells.shape()[1]), static_cast<int>(cells.shape()[0]), QImage::Format_Grayscale8);
    const double* cell = cells.data<double>();
    for (int row = 0; row < image.height(); ++row) {
        for (uchar& pixel : std::span(image.scanLine(row), image.width())) {
            const double level = 255 * (*cell++ - range.low) / range.size();
            pixel = level > 0 ? static_cast<uchar>(std::min(level, 255.0)) : 0;
        }
    }
    return image.scaled(fitted);
}

std::string describeBareScale(const BareScale& scale) {
    if (!scale.range)
        return scale.unit.empty() ? "pixels hold the values" : "pixels hold values in " + scale.unit;
    const std::string unit = scale.unit.empty() ? "" : " " + scale.unit;
    return fmt::format("black is {:.7g}{} and white {:.7g}{}", scale.range->low, unit, scale.range->high, unit);
}

} // namespace fftx
