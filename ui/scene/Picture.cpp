#include "scene/Picture.h"

#include "analysis/Cells.h"
#include "scene/Colouring.h"
#include "scene/Diagram.h"
#include "scene/GainPicture.h"
#include "scene/ValueRange.h"

#include <cmath>
#include <limits>

namespace fftx {
namespace {

Index clampedIndex(double position, Index low, Index high) {
    return static_cast<Index>(std::clamp(position, static_cast<double>(low), static_cast<double>(high)));
}

Span cellsUnder(Interval view, Index length) {
    const Index begin = clampedIndex(std::floor(view.low + 0.5), 0, length - 1);
    return {begin, clampedIndex(std::ceil(view.high + 0.5), begin + 1, length)};
}

double placeInPlot(const PlotPlan& plan, const Layer& layer, double position) {
    return plan.x.placeOf(layer.offset + position * layer.stretch);
}

/// Frames have equal cells, so a logarithmic axis takes one frame for each octave.
std::vector<FrameRequest> traceRequests(const PlotPlan& plan, const Layer& layer, Interval view, int cells) {
    const Section& section = layer.source.section;
    const ShownAxis& axis = section.axes[section.xAxis];
    const bool isLinear = plan.x.mode == FrequencyAxis::Linear;
    const Index lowest = isLinear ? 0 : 1;
    const Index length = layer.positiveCount == 0 ? axis.length : layer.positiveCount;
    const auto positionAt = [&](double place) { return (plan.x.positionAt(place) - layer.offset) / layer.stretch; };
    const auto [low, high] = std::minmax({positionAt(view.low), positionAt(view.high)});
    const Index end = clampedIndex(std::ceil(high) + 1, 0, length);

    std::vector<FrameRequest> requests;
    for (Index begin = clampedIndex(std::floor(low), lowest, length); begin < end;) {
        const Span span{begin, isLinear ? end : std::min(end, 2 * begin)};
        const double places = std::abs(placeInPlot(plan, layer, static_cast<double>(span.end)) -
                                       placeInPlot(plan, layer, static_cast<double>(span.begin)));
        const Index width =
            clampedIndex(std::ceil(cells * places / view.size() * (isLinear ? 1 : 1.45)), 1, Index{2} * cells);
        // Cells of one or two bins draw worse than the bins themselves.
        requests.push_back({section,
                            layer.quantity,
                            span,
                            {},
                            static_cast<int>(span.size() <= 2 * width ? span.size() : width),
                            1,
                            plan.showsGaps});
        begin = span.end;
    }
    return requests;
}

std::vector<FrameRequest> requestsInView(const PlotPlan& plan, const Layer& layer, const Viewport& viewport) {
    if (!plan.isImage)
        return traceRequests(plan, layer, viewport.x, viewport.cells.width());
    // Averages lose nothing in fine cells, where a lone peak would become too small to see.
    const QSize cells = layer.quantity == Quantity::MeanReal ? viewport.pixels : viewport.cells;
    return {{layer.source.section, layer.quantity, cellsUnder(viewport.x, plan.x.length),
             cellsUnder(viewport.y, plan.y.length), cells.width(), cells.height()}};
}

Viewport wholeViewport(const PlotPlan& plan, Viewport viewport) {
    viewport.x = plan.x.extent;
    viewport.y = plan.y.extent;
    return viewport;
}

/// Minus infinity counts as a number, as it is the level of an empty bin.
bool holdsNoNumber(const Frame& frame) {
    const auto areAllSpoilt = [&](const auto* values) {
        return std::none_of(values, values + frame.values.size(), [](double value) { return value < HUGE_VAL; });
    };
    return frame.values.dtype() == DType::Float32 ? areAllSpoilt(frame.values.data<float>())
                                                  : areAllSpoilt(frame.values.data<double>());
}

/// Finding the strongest bin takes a pass over the data. Levels can do without it, and frames of phase hold it.
bool needsStrongest(const PlotPlan& plan) {
    const bool showsEveryPhase =
        plan.rangeRule == RangeRule::Turn && plan.fixedAxes.empty() && plan.x.mode == FrequencyAxis::Linear;
    return plan.rangeRule != RangeRule::Decibels && plan.rangeRule != RangeRule::FromZero && !showsEveryPhase;
}

/// The magnitudes that decide where an unwrapped phase is hidden.
std::optional<Question> magnitudesQuestion(const PlotPlan& plan, const Layer& layer, Span span, Index cells) {
    if (plan.kind != PlotKind::Phase || layer.quantity == Quantity::Phase || !layer.bins)
        return {};
    return Question{layer.bins->product,
                    FrameRequest{layer.bins->section, Quantity::Magnitude, span, {}, static_cast<int>(cells)}};
}

/// An overview serves while it has a cell for every second pixel.
bool needsDetail(const Layer& layer, const FrameRequest& request) {
    const std::optional<Overview>& overview = layer.overview;
    const Index length = request.section.axes[request.section.xAxis].length;
    if (!overview || !overview->hasDetail)
        return !overview;
    // A view of everything has had its reading, unless there is little to read.
    const bool isCoarse = 2 * request.x.size() < request.width * overview->cell;
    return isCoarse && (request.x.size() < length || length < Index{1} << 22);
}

Frame overviewFrame(const Overview& overview, FrameRequest request, const Answerer& answer) {
    request.section = overview.source.section;
    const Index cells = request.section.axes[request.section.xAxis].length;
    const Index first = std::clamp<Index>((request.x.begin - overview.offset) / overview.cell, 0, cells - 1);
    request.x = {first, std::clamp<Index>((request.x.end - 1 - overview.offset) / overview.cell + 1, first + 1, cells)};
    Frame frame = answer({overview.source.product, request});
    if (overview.lowest)
        frame.companion = answer({overview.lowest->product, request}).companion;
    frame.x = {overview.offset + frame.x.begin * overview.cell, overview.offset + frame.x.end * overview.cell};
    return frame;
}

std::vector<Frame> framesOf(const PlotPlan& plan, const Layer& layer, const Viewport& viewport,
                            const Answerer& answer) {
    std::vector<Frame> frames;
    for (const FrameRequest& request : requestsInView(plan, layer, viewport)) {
        frames.push_back(needsDetail(layer, request) ? answer({layer.source.product, request}) : Frame());
        if (frames.back().values.isNull() && layer.overview)
            frames.back() = overviewFrame(*layer.overview, request, answer);
    }
    return frames;
}

class PictureMaker {
public:
    PictureMaker(Picture& picture, const Answerer& answer)
        : m_picture(picture), m_plan(*picture.plan), m_answer(answer) {}

    void make(std::optional<Interval> leastRange) {
        const Viewport& viewport = m_picture.viewport;
        const Viewport whole = wholeViewport(m_plan, viewport);
        RangeSurvey survey;
        bool isSpoilt = m_plan.isSpectrum && !m_plan.layers.empty();
        std::vector<std::vector<Frame>> frames;
        for (const Layer& layer : m_plan.layers) {
            frames.push_back(framesOf(m_plan, layer, whole, m_answer));
            for (const Frame& frame : frames.back())
                survey.add(frame, layer);
            isSpoilt = isSpoilt && !layer.overview && !frames.back().empty() &&
                       std::ranges::all_of(frames.back(), holdsNoNumber);
            if (whole != viewport)
                frames.back() = framesOf(m_plan, layer, viewport, m_answer);
            // An overview keeps the strongest of many segments, so its floor lies above theirs.
            if (whole != viewport && layer.overview && m_plan.isImage)
                survey.add(frames.back().front(), layer);
        }
        if (isSpoilt) {
            m_picture.message = "Nothing to draw: one NaN or Inf in the data spoils every bin of its transform.";
            return;
        }

        if (m_plan.strongest && needsStrongest(m_plan))
            survey.strongestBin = numberOf(*m_plan.strongest);
        m_phaseFloor = m_plan.roundOff * survey.strongestBin;
        if (m_plan.binScale && m_plan.rangeRule == RangeRule::Signed) // The parts of the bins are shown scaled.
            survey.strongestBin *= m_plan.binScale->levels.gain;
        if (m_plan.topLevel)
            survey.topLevel = numberOf(*m_plan.topLevel);
        measure();

        ValueRange range = rangeFor(m_plan, survey);
        if (m_plan.original && !m_plan.trimsRange)
            range = rangeBeside(m_plan, range, originalRange());
        if (leastRange) {
            range.interval = {m_plan.rangeLow.value_or(std::min(range.interval.low, leastRange->low)),
                              m_plan.rangeHigh.value_or(std::max(range.interval.high, leastRange->high))};
        }
        m_picture.range = viewport.values.value_or(range.interval);
        m_picture.colourMap = range.colourMap;
        if (m_plan.kind == PlotKind::Error && survey.isAllZero)
            m_picture.notes.emplace_back("exact here, or not among the transforms checked");

        for (std::size_t i = 0; i < frames.size(); ++i) {
            if (m_plan.isImage)
                m_picture.frames.push_back(frames[i].front());
            else
                m_picture.curves.push_back(curveOf(m_plan.layers[i], frames[i]));
        }
        if (m_picture.frames.size() == 3)
            colourInThree(m_picture);
        else if (m_plan.isImage)
            m_hidesPhase = colourImage(m_picture, m_picture.frames.front(), m_phaseFloor);
        if (m_hidesPhase)
            m_picture.notes.emplace_back("empty bins have no phase");
    }

private:
    double numberOf(const Product& product) const { return m_answer({product}).values.value({0}).real(); }

    void measure() {
        std::vector<MeasuredPeak> peaks;
        if (m_plan.peaks)
            peaks = std::get<product::Peaks>(m_plan.peaks->kind).listOf(m_answer({*m_plan.peaks}).values);
        for (const MeasuredPeak& peak : peaks)
            m_picture.peaks.push_back(m_plan.markOf(peak));
        Findings& all = m_picture.findings;
        for (const Gauge& gauge : m_plan.gauges) {
            const Findings found = gauge.show(m_answer({gauge.product}).values, peaks);
            all.readings.insert(all.readings.end(), found.readings.begin(), found.readings.end());
            all.marks.insert(all.marks.end(), found.marks.begin(), found.marks.end());
        }
    }

    ValueRange originalRange() const {
        const PlotPlan& original = *m_plan.original;
        RangeSurvey survey;
        for (const Layer& layer : original.layers) {
            for (const Frame& frame : framesOf(original, layer, wholeViewport(original, m_picture.viewport), m_answer))
                survey.add(frame, layer);
        }
        return rangeFor(original, survey);
    }

    /// The magnitudes that decide where a phase trace is hidden; null for other traces.
    Array magnitudesBehind(const Layer& layer, const Frame& frame) const {
        if (layer.quantity == Quantity::Phase)
            return frame.companion.copy(DType::Float64);
        const auto question = magnitudesQuestion(m_plan, layer, frame.x, frame.values.size());
        return question ? m_answer(*question).values.copy(DType::Float64) : Array();
    }

    Curve curveOf(const Layer& layer, const std::vector<Frame>& frames) {
        constexpr double infinity = std::numeric_limits<double>::infinity();
        Curve curve{.colour = layer.colour, .look = layer.look};
        for (const Frame& frame : frames) {
            const Cells cells{frame.x, frame.values.size()};
            const Array highArray = frame.values.copy(DType::Float64);
            const Array lowArray = layer.quantity == Quantity::Phase ? highArray : frame.companion.copy(DType::Float64);
            const Array magnitudes = magnitudesBehind(layer, frame);
            const double* const highs = highArray.data<double>();
            const double* const lows = lowArray.data<double>();
            curve.isExact &= cells.count == frame.x.size();
            for (Index cell = 0; cell < cells.count; ++cell) {
                const double middle = static_cast<double>(cells.edge(cell) + cells.edge(cell + 1) - 1) / 2;
                CurvePoint point{placeInPlot(m_plan, layer, middle), lows[cell] * layer.factor,
                                 highs[cell] * layer.factor};
                const bool isZeroLevel = layer.quantity == Quantity::Decibels;
                if (std::isnan(point.high) || point.high == infinity || (point.low == -infinity && !isZeroLevel)) {
                    point.low = point.high = std::numeric_limits<double>::quiet_NaN();
                    m_picture.hasNan |= !m_plan.showsGaps;
                }
                point.isHidden =
                    cell < magnitudes.size() && !magnitudes.isNull() && magnitudes.data<double>()[cell] <= m_phaseFloor;
                m_hidesPhase |= point.isHidden;
                curve.points.push_back(point);
            }
        }
        if (m_plan.x.mode == FrequencyAxis::Period)
            std::ranges::reverse(curve.points);
        return curve;
    }

    Picture& m_picture;
    const PlotPlan& m_plan;
    const Answerer& m_answer;
    double m_phaseFloor = 0;
    bool m_hidesPhase = false;
};

/// The painter outlines noisy spectra that overlap, and such a line lies above the noise's mean level.
void noteOutlinedNoise(Picture& picture) {
    const double pixel = picture.range.size() / picture.viewport.pixels.height();
    const auto isNoisy = [&](const Curve& curve) {
        const std::vector<CurvePoint>& points = curve.points;
        int turns = 0;
        for (std::size_t i = 1; i + 1 < points.size(); ++i) {
            const double rise = points[i].high - points[i - 1].high;
            const double fall = points[i].high - points[i + 1].high;
            const bool isTurn = rise * fall > 0 && std::min(std::abs(rise), std::abs(fall)) > 2 * pixel;
            turns += isTurn || points[i].high - points[i].low > 4 * pixel ? 1 : 0;
        }
        return curve.colour >= 0 && 4 * turns > picture.viewport.cells.width();
    };
    if (picture.plan->hasLevelRange && std::ranges::count_if(picture.curves, isNoisy) > 1)
        picture.notes.emplace_back("noise outlined at its tops");
}

void drawDiagramOf(Picture& picture, const Answerer& answer, std::optional<Interval> leastRange) {
    const DiagramPlan& plan = *picture.plan->diagram;
    std::vector<Array> arrays;
    arrays.reserve(plan.products.size());
    for (const Product& product : plan.products)
        arrays.push_back(answer({product}).values);
    picture.diagram = std::make_shared<const Diagram>(plan.draw(arrays, picture.viewport));
    picture.message = picture.diagram->message;
    picture.notes = picture.diagram->notes;
    Interval range = picture.diagram->values;
    if (leastRange)
        range = {std::min(range.low, leastRange->low), std::max(range.high, leastRange->high)};
    picture.range = picture.viewport.values.value_or(range);
}

} // namespace

std::vector<Question> questionsOf(const PlotPlan& plan, const Viewport& viewport) {
    std::vector<Question> questions;
    if (!plan.message.empty())
        return questions;
    if (plan.diagram) {
        for (const Product& product : plan.diagram->products)
            questions.push_back({product});
        return questions;
    }
    const Viewport whole = wholeViewport(plan, viewport);
    const auto addLayers = [&](const PlotPlan& of, const Viewport& view) {
        for (const Layer& layer : of.layers) {
            for (const FrameRequest& request : requestsInView(of, layer, view)) {
                if (needsDetail(layer, request))
                    questions.push_back({layer.source.product, request});
                if (auto behind =
                        magnitudesQuestion(of, layer, request.x, std::min<Index>(request.width, request.x.size())))
                    questions.push_back(std::move(*behind));
            }
        }
    };
    addLayers(plan, whole);
    if (whole != viewport)
        addLayers(plan, viewport);
    if (plan.original)
        addLayers(*plan.original, wholeViewport(*plan.original, viewport));
    if (plan.overlay && !plan.isImage && whole != viewport)
        addLayers(*plan.overlay->gain, whole);
    if (plan.overlay)
        addLayers(*plan.overlay->gain, viewport);
    for (const auto& detail : {needsStrongest(plan) ? plan.strongest : std::nullopt, plan.topLevel, plan.peaks}) {
        if (detail)
            questions.push_back({*detail});
    }
    for (const Gauge& gauge : plan.gauges)
        questions.push_back({gauge.product});
    return questions;
}

Picture makePicture(const PlanPointer& plan, const Viewport& viewport, const Answerer& answer,
                    std::optional<Interval> leastRange, const PicturePointer& previous) {
    Picture picture{plan, viewport, plan->message};
    if (!picture.message.empty())
        return picture;
    if (plan->diagram) {
        drawDiagramOf(picture, answer, leastRange);
        return picture;
    }
    if (!plan->overlay) {
        PictureMaker(picture, answer).make(leastRange);
        noteOutlinedNoise(picture);
        return picture;
    }
    const GainOverlay& overlay = *plan->overlay;
    PicturePointer bare = previous ? previous->bare : nullptr;
    if (!bare || bare->plan != overlay.spectrum || bare->viewport != viewport)
        bare = std::make_shared<const Picture>(makePicture(overlay.spectrum, viewport, answer, leastRange));
    picture = *bare;
    picture.plan = plan;
    picture.bare = bare;
    if (picture.message.empty() && plan->isImage)
        dimByGain(picture, overlay.gain,
                  framesOf(*overlay.gain, overlay.gain->layers.front(), viewport, answer).front());
    else if (picture.message.empty())
        addGainCurves(picture, makePicture(overlay.gain, viewport, answer), overlay.drawsGain);
    return picture;
}

} // namespace fftx
