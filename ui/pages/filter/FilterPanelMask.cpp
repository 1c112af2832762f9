#include "pages/filter/FilterPanel.h"
#include "pages/filter/MaskCanvas.h"

#include <QHBoxLayout>
#include <QPushButton>

namespace fftx {
namespace {

bool isMasking(const FilterSettings& filter) {
    return filter.operation == FilterOperation::Mask;
}

std::string shapeName(const MaskShapes& shapes) {
    const std::pair<const char*, bool> all[] = {
        {"lowpass", shapes.lowpass.has_value()},   {"highpass", shapes.highpass.has_value()},
        {"bandpass", shapes.bandpass.has_value()}, {"bandstop", shapes.bandstop.has_value()},
        {"notch", !shapes.notches.empty()},        {"wedge", shapes.wedge.has_value()}};
    std::string name = "none";
    for (const auto& [one, isSet] : all) {
        if (isSet)
            name = name == "none" ? one : "several";
    }
    return name;
}

/// A round frequency near this share of the highest.
double startingFrequency(const FrequencyGrid& grid, double share) {
    return roundedTo(share * grid.nyquist(2), share * grid.nyquist(2) / 10);
}

/// Each further notch starts somewhere else.
Notch startingNotch(const FrequencyGrid& grid, std::size_t count) {
    const double frequency = startingFrequency(grid, 0.2 + 0.15 * static_cast<double>(count % 5));
    return {{grid.isLine() ? 0 : frequency, frequency}, startingFrequency(grid, grid.isLine() ? 0.04 : 0.12)};
}

MaskShapes startingShapes(std::string_view name, const FrequencyGrid& grid, const MaskShapes& before) {
    MaskShapes shapes{.edge = before.edge, .butterworthOrder = before.butterworthOrder};
    const FrequencyBand band{startingFrequency(grid, 0.15), startingFrequency(grid, 0.4)};
    if (name == "lowpass")
        shapes.lowpass = before.highpass.value_or(startingFrequency(grid, 0.2));
    else if (name == "highpass")
        shapes.highpass = before.lowpass.value_or(startingFrequency(grid, 0.2));
    else if (name == "bandpass")
        shapes.bandpass = before.bandstop.value_or(band);
    else if (name == "bandstop")
        shapes.bandstop = before.bandpass.value_or(band);
    else if (name == "notch")
        shapes.notches = {startingNotch(grid, 0)};
    else if (name == "wedge")
        shapes.wedge = {0, 40};
    return shapes;
}

} // namespace

void FilterPanel::addShapeChoice() {
    const Binding shape(
        "mask-shape", [](const Settings& settings) { return shapeName(settings.filter.shapes); },
        [this](Settings& settings, std::string_view text) {
            if (MaskShapes& shapes = settings.filter.shapes; text != shapeName(shapes))
                shapes = startingShapes(text, m_grid, shapes);
        });
    showWhen(addLiveChoice(shape, tr("Shape"), tr("Drag its handles on the spectrum, or set it here."),
                           [this]() -> std::vector<Choice> {
                               std::vector<Choice> choices{
                                   {tr("None"), "none"},
                                   {tr("Low-pass"), "lowpass", tr("Smooths.")},
                                   {tr("High-pass"), "highpass", tr("Leaves edges and fine detail.")},
                                   {tr("Band-pass"), "bandpass"},
                                   {tr("Band-stop"), "bandstop"},
                                   {tr("Notch"), "notch", tr("Removes a hum, or a pattern of stripes.")},
                                   {tr("Wedge"), "wedge", tr("Keeps a range of directions."),
                                    m_grid.isLine() ? tr("It needs two axes.") : ""}};
                               if (shapeName(settings().filter.shapes) == "several")
                                   choices.push_back({tr("Several"), "several"});
                               return choices;
                           }),
             isMasking);
}

void FilterPanel::addShapeNumbers() {
    enum class Range { Positive, FromZero, Signed, Direction, Opening };
    // `find` gives the number's place in the shapes, or null while its shape is not in use.
    const auto add = [this](const char* name, const QString& label, Range range,
                            const std::function<double*(MaskShapes&)>& find) {
        const auto read = [=, this](const FilterSettings& filter) -> std::optional<ParameterInfo> {
            MaskShapes shapes = filter.shapes;
            const double* value = find(shapes);
            if (!value || !isMasking(filter))
                return {};
            if (range >= Range::Direction)
                return ParameterInfo{{},
                                     "In degrees.",
                                     *value,
                                     range == Range::Opening ? 1.0 : -90,
                                     range == Range::Opening ? 180.0 : 90,
                                     true};
            const double top = std::max(m_grid.nyquist(2), m_grid.isLine() ? 0 : m_grid.nyquist(1));
            const double bottom = range == Range::Signed ? -top : range == Range::Positive ? top / 200 : 0;
            return ParameterInfo{{}, "In " + m_unit.toStdString() + ".", *value, bottom, top};
        };
        addNumber(name, label, read, [find](FilterSettings& filter, double value) {
            if (double* place = find(filter.shapes))
                *place = value;
            // One end of a band pushes the other along.
            for (auto* band : {&filter.shapes.bandpass, &filter.shapes.bandstop}) {
                if (*band && (*band)->low >= (*band)->high)
                    *band =
                        (*band)->low == value ? FrequencyBand{value, 1.25 * value} : FrequencyBand{0.8 * value, value};
            }
        });
    };
    const auto whole = [](std::optional<double> MaskShapes::*shape) {
        return [shape](MaskShapes& shapes) { return shapes.*shape ? &*(shapes.*shape) : nullptr; };
    };
    const auto part = [](auto shape, auto member) {
        return [=](MaskShapes& shapes) { return shapes.*shape ? &(*(shapes.*shape).*member) : nullptr; };
    };
    add("lowpass", tr("Keep below"), Range::Positive, whole(&MaskShapes::lowpass));
    add("highpass", tr("Keep above"), Range::Positive, whole(&MaskShapes::highpass));
    add("bandpass", tr("Keep from"), Range::FromZero, part(&MaskShapes::bandpass, &FrequencyBand::low));
    add("bandpass-high", tr("Keep up to"), Range::Positive, part(&MaskShapes::bandpass, &FrequencyBand::high));
    add("bandstop", tr("Stop from"), Range::FromZero, part(&MaskShapes::bandstop, &FrequencyBand::low));
    add("bandstop-high", tr("Stop up to"), Range::Positive, part(&MaskShapes::bandstop, &FrequencyBand::high));
    add("wedge", tr("Direction"), Range::Direction, part(&MaskShapes::wedge, &Wedge::angle));
    add("wedge-width", tr("Opening"), Range::Opening, part(&MaskShapes::wedge, &Wedge::width));
    // The sliders serve the newest notch, and handles serve them all.
    add("notch", tr("Notch at"), Range::Signed,
        [](MaskShapes& shapes) { return shapes.notches.empty() ? nullptr : &shapes.notches.back().centre.x; });
    add("notch-y", tr("and along y"), Range::Signed, [this](MaskShapes& shapes) {
        return shapes.notches.empty() || m_grid.isLine() ? nullptr : &shapes.notches.back().centre.y;
    });
    add("notch-width", tr("Width"), Range::Positive,
        [](MaskShapes& shapes) { return shapes.notches.empty() ? nullptr : &shapes.notches.back().width; });

    // A unit such as cycles/sample would leave no room for a slider beside it.
    auto* unit = new TextLabel(Tone::Muted);
    unit->setObjectName("mask-unit");
    addRow({}, unit);
    showWhen(unit, [this, unit](const FilterSettings& filter) {
        const std::string shape = shapeName(filter.shapes);
        unit->setText(shape == "wedge" ? tr("in degrees") : tr("in %1").arg(m_unit));
        return isMasking(filter) && shape != "none";
    });
}

void FilterPanel::addEdgeRows() {
    const auto hasShape = [](const FilterSettings& filter) {
        return isMasking(filter) && shapeName(filter.shapes) != "none";
    };
    showWhen(
        addChoice("edge", tr("Edge"), tr("The sharper the edge, the more the result rings."),
                  {{tr("Ideal"), "ideal", tr("A step.")},
                   {tr("Butterworth"), "butterworth", tr("Flat, then as steep as its order. −3 dB at the handle.")},
                   {tr("Gaussian"), "gaussian", tr("No ringing. −3 dB at the handle.")}}),
        hasShape);
    addNumber(
        "edge-order", tr("Order"),
        [=](const FilterSettings& filter) {
            const ParameterInfo order{{},  "The steepness.", static_cast<double>(filter.shapes.butterworthOrder), 1, 16,
                                      true};
            return hasShape(filter) && filter.shapes.edge == FilterEdge::Butterworth ? std::optional(order)
                                                                                     : std::nullopt;
        },
        [](FilterSettings& filter, double order) {
            filter.shapes.butterworthOrder = qRound(std::clamp(order, -1e6, 1e6));
        });
    showWhen(
        addSwitch("invert", tr("Invert"),
                  tr("Removes what the shape keeps. With no shape, everything is blocked until you paint it back.")),
        isMasking);
}

void FilterPanel::addBrushRows(Brush& brush) {
    auto* tool = new ChoiceBox;
    tool->setObjectName("brush");
    describeControl(tool, tr("Brush"), tr("What a drag on the spectrum does. The right button paints the opposite."));
    const std::vector<Choice> tools{{tr("Block"), "0"}, {tr("Restore"), "1"}, {tr("None: drag to zoom"), "2"}};
    tool->setChoices(tools, "0");
    connect(tool, &ChoiceBox::chosen, this,
            [&brush](const std::string& value) { brush.tool = Brush::Tool(value[0] - '0'); });
    addRow(tr("Brush"), tool);
    showWhen(tool, isMasking);

    const auto addBrushSlider = [this](const char* name, const QString& label, const ParameterInfo& range,
                                       double& value) {
        auto* slider = new NumberSlider;
        slider->setObjectName(name);
        slider->setParameter(range, value);
        connect(slider, &NumberSlider::adjusted, this, [slider, range, &value](double asked) {
            value = std::clamp(asked, range.minimum, range.maximum);
            slider->setParameter(range, value);
        });
        connect(slider, &NumberSlider::refused, &workspace(), &Workspace::report);
        addRow(label, slider);
        showWhen(slider, isMasking);
    };
    addBrushSlider("brush-size", tr("Brush size"),
                   {"Brush size", "On screen: zoom in to paint finer.", 0, 2, 160, true}, brush.width);
    addBrushSlider("brush-softness", tr("Softness"),
                   {"Softness", "0 is a hard brush, which rings; 1 fades from its centre."}, brush.softness);

    auto* buttons = new QWidget;
    auto* layout = new QHBoxLayout(buttons);
    layout->setContentsMargins(0, 0, 0, 0);
    const auto addButton = [=, this](const char* name, const QString& text,
                                     const std::function<void(FilterSettings&)>& change) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        layout->addWidget(button);
        connect(button, &QPushButton::clicked, this,
                [=, this] { workspace().edit(text, [&](Settings& settings) { change(settings.filter); }); });
        return button;
    };
    addButton("add-notch", tr("Add a notch"), [this](FilterSettings& filter) {
        filter.shapes.notches.push_back(startingNotch(m_grid, filter.shapes.notches.size()));
    });
    QPushButton* clear =
        addButton("strokes", tr("Clear strokes"), [](FilterSettings& filter) { filter.strokes.clear(); });
    addRow(buttons);
    showWhen(buttons, [clear](const FilterSettings& filter) {
        clear->setEnabled(!filter.strokes.empty());
        return isMasking(filter);
    });
}

} // namespace fftx
