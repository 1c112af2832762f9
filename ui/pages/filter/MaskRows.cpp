#include "pages/filter/MaskRows.h"

#include "pages/filter/MaskCanvas.h"

#include <QHBoxLayout>
#include <QPushButton>

namespace fftx {
namespace {

bool isMasking(const FilterSettings& filter) {
    return filter.operation == FilterOperation::Mask;
}

void addShapeChoice(FilterPanel& form) {
    const Binding shape(
        "mask-shape", [](const Settings& settings) { return shapeName(settings.filter.shapes); },
        [&form](Settings& settings, std::string_view text) {
            if (MaskShapes& shapes = settings.filter.shapes; text != shapeName(shapes))
                shapes = startingShapes(text, form.grid(), shapes);
        });
    form.showWhen(form.addLiveChoice(
                      shape, QObject::tr("Shape"), QObject::tr("Drag its handles on the spectrum, or set it here."),
                      [&form]() -> std::vector<Choice> {
                          std::vector<Choice> choices{
                              {QObject::tr("None"), "none"},
                              {QObject::tr("Low-pass"), "lowpass", QObject::tr("Smooths.")},
                              {QObject::tr("High-pass"), "highpass", QObject::tr("Leaves edges and fine detail.")},
                              {QObject::tr("Band-pass"), "bandpass"},
                              {QObject::tr("Band-stop"), "bandstop"},
                              {QObject::tr("Notch"), "notch", QObject::tr("Removes a hum, or a pattern of stripes.")},
                              {QObject::tr("Wedge"), "wedge", QObject::tr("Keeps a range of directions."),
                               form.grid().isLine() ? QObject::tr("It needs two axes.") : ""}};
                          if (shapeName(form.settings().filter.shapes) == "several")
                              choices.push_back({QObject::tr("Several"), "several"});
                          return choices;
                      }),
                  isMasking);
}

void addShapeNumbers(FilterPanel& form) {
    enum class Range { Positive, FromZero, Signed, Direction, Opening };
    // `find` gives the number's place in the shapes, or null while its shape is not in use.
    const auto add = [&form](const char* name, const QString& label, Range range,
                             const std::function<double*(MaskShapes&)>& find) {
        const auto read = [=, &form](const FilterSettings& filter) -> std::optional<ParameterInfo> {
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
            const double top = std::max(form.grid().nyquist(2), form.grid().isLine() ? 0 : form.grid().nyquist(1));
            const double bottom = range == Range::Signed ? -top : range == Range::Positive ? top / 200 : 0;
            return ParameterInfo{{}, "In " + form.unit().toStdString() + ".", *value, bottom, top};
        };
        NumberSlider* slider = form.addNumber(name, label, read, [find](FilterSettings& filter, double value) {
            if (double* place = find(filter.shapes))
                *place = value;
            // One end of a band pushes the other along.
            for (auto* band : {&filter.shapes.bandpass, &filter.shapes.bandstop}) {
                if (*band && (*band)->low >= (*band)->high)
                    *band =
                        (*band)->low == value ? FrequencyBand{value, 1.25 * value} : FrequencyBand{0.8 * value, value};
            }
        });
        form.onRefresh([=, &form] { slider->setUnit(range >= Range::Direction ? "°" : form.unit()); });
    };
    const auto whole = [](std::optional<double> MaskShapes::*shape) {
        return [shape](MaskShapes& shapes) { return shapes.*shape ? &*(shapes.*shape) : nullptr; };
    };
    const auto part = [](auto shape, auto member) {
        return [=](MaskShapes& shapes) { return shapes.*shape ? &(*(shapes.*shape).*member) : nullptr; };
    };
    add("lowpass", QObject::tr("Keep below"), Range::Positive, whole(&MaskShapes::lowpass));
    add("highpass", QObject::tr("Keep above"), Range::Positive, whole(&MaskShapes::highpass));
    add("bandpass", QObject::tr("Keep from"), Range::FromZero, part(&MaskShapes::bandpass, &FrequencyBand::low));
    add("bandpass-high", QObject::tr("Keep up to"), Range::Positive, part(&MaskShapes::bandpass, &FrequencyBand::high));
    add("bandstop", QObject::tr("Stop from"), Range::FromZero, part(&MaskShapes::bandstop, &FrequencyBand::low));
    add("bandstop-high", QObject::tr("Stop up to"), Range::Positive, part(&MaskShapes::bandstop, &FrequencyBand::high));
    add("wedge", QObject::tr("Direction"), Range::Direction, part(&MaskShapes::wedge, &Wedge::angle));
    add("wedge-width", QObject::tr("Opening"), Range::Opening, part(&MaskShapes::wedge, &Wedge::width));
    // The sliders serve the newest notch, and handles serve them all.
    add("notch", QObject::tr("Notch at"), Range::Signed,
        [](MaskShapes& shapes) { return shapes.notches.empty() ? nullptr : &shapes.notches.back().centre.x; });
    add("notch-y", QObject::tr("and along y"), Range::Signed, [&form](MaskShapes& shapes) {
        return shapes.notches.empty() || form.grid().isLine() ? nullptr : &shapes.notches.back().centre.y;
    });
    add("notch-width", QObject::tr("Width"), Range::Positive,
        [](MaskShapes& shapes) { return shapes.notches.empty() ? nullptr : &shapes.notches.back().width; });
}

void addEdgeRows(FilterPanel& form) {
    const auto hasShape = [](const FilterSettings& filter) {
        return isMasking(filter) && shapeName(filter.shapes) != "none";
    };
    form.showWhen(
        form.addChoice("edge", QObject::tr("Edge"), QObject::tr("The sharper the edge, the more the result rings."),
                       {{QObject::tr("Ideal"), "ideal", QObject::tr("A step.")},
                        {QObject::tr("Butterworth"), "butterworth",
                         QObject::tr("Flat, then as steep as its order. −3 dB at the handle.")},
                        {QObject::tr("Gaussian"), "gaussian", QObject::tr("No ringing. −3 dB at the handle.")}}),
        hasShape);
    form.addNumber(
        "edge-order", QObject::tr("Order"),
        [=](const FilterSettings& filter) {
            const ParameterInfo order{{},  "The steepness.", static_cast<double>(filter.shapes.butterworthOrder), 1, 16,
                                      true};
            return hasShape(filter) && filter.shapes.edge == FilterEdge::Butterworth ? std::optional(order)
                                                                                     : std::nullopt;
        },
        [](FilterSettings& filter, double order) {
            filter.shapes.butterworthOrder = qRound(std::clamp(order, -1e6, 1e6));
        });
    form.showWhen(
        form.addSwitch(
            "invert", QObject::tr("Invert"),
            QObject::tr("Removes what the shape keeps. With no shape, everything is blocked until you paint it back.")),
        isMasking);
}

void addBrushRows(FilterPanel& form, Brush& brush) {
    auto* tool = new ChoiceBox;
    tool->setObjectName("brush");
    describeControl(tool, QObject::tr("Brush"),
                    QObject::tr("What a drag on the spectrum does. The right button paints the opposite."));
    const std::vector<Choice> tools{
        {QObject::tr("Block"), "0"}, {QObject::tr("Restore"), "1"}, {QObject::tr("None: drag to zoom"), "2"}};
    tool->setChoices(tools, "0");
    QObject::connect(tool, &ChoiceBox::chosen, &form,
                     [&brush](const std::string& value) { brush.tool = Brush::Tool(value[0] - '0'); });
    form.addRow(QObject::tr("Brush"), tool);
    form.showWhen(tool, isMasking);

    const auto addBrushSlider = [&form](const char* name, const QString& label, const ParameterInfo& range,
                                        double& value) {
        auto* slider = new NumberSlider;
        slider->setObjectName(name);
        slider->setUnit(range.isInteger ? QObject::tr("px") : QString());
        slider->setParameter(range, value);
        QObject::connect(slider, &NumberSlider::adjusted, &form, [slider, range, &value](double asked) {
            value = std::clamp(asked, range.minimum, range.maximum);
            slider->setParameter(range, value);
        });
        QObject::connect(slider, &NumberSlider::refused, &form.workspace(), &Workspace::report);
        form.addRow(label, slider);
        form.showWhen(slider, isMasking);
    };
    addBrushSlider("brush-size", QObject::tr("Brush size"),
                   {"Brush size", "On screen: zoom in to paint finer.", 0, 2, 160, true}, brush.width);
    addBrushSlider("brush-softness", QObject::tr("Softness"),
                   {"Softness", "0 is a hard brush, which rings; 1 fades from its centre."}, brush.softness);

    auto* buttons = new QWidget;
    auto* layout = new QHBoxLayout(buttons);
    layout->setContentsMargins(0, 0, 0, 0);
    const auto addButton = [=, &form](const char* name, const QString& text,
                                      const std::function<void(FilterSettings&)>& change) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        layout->addWidget(button);
        QObject::connect(button, &QPushButton::clicked, &form, [=, &form] {
            form.workspace().edit(text, [&](Settings& settings) { change(settings.filter); });
        });
        return button;
    };
    addButton("add-notch", QObject::tr("Add a notch"), [&form](FilterSettings& filter) {
        filter.shapes.notches.push_back(startingNotch(form.grid(), filter.shapes.notches.size()));
    });
    QPushButton* clear =
        addButton("strokes", QObject::tr("Clear strokes"), [](FilterSettings& filter) { filter.strokes.clear(); });
    form.addRow(buttons);
    form.showWhen(buttons, [clear](const FilterSettings& filter) {
        clear->setEnabled(!filter.strokes.empty());
        return isMasking(filter);
    });
}

} // namespace

void addMaskRows(FilterPanel& form, Brush& brush) {
    addShapeChoice(form);
    addShapeNumbers(form);
    addEdgeRows(form);
    addBrushRows(form, brush);
}

} // namespace fftx
