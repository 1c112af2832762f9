#include "panels/ComponentControls.h"

#include "documents/GeneratorUnits.h"
#include "scene/PlotAxis.h"
#include "signal/Components.h"
#include "signal/Formula.h"

#include <QHBoxLayout>
#include <QPushButton>
#include <QToolButton>

namespace fftx {

ComponentControls::ComponentControls(Workspace& workspace, std::size_t index)
    : SettingsForm(workspace), m_index(index), m_generator(componentsOf(settings().source.generator).at(index).name) {
    const SourceSettings& source = settings().source;
    if (!source.generator.added.empty())
        addHeading(generatorInfo(m_generator).title);
    if (m_generator == "formula")
        addFormulaRow();
    else if (m_generator == "trace" || m_generator == "aperture" || m_generator == "curve")
        addDrawingRows(m_generator == "aperture");

    for (const SignalParameter& parameter : signalParameters(source.generator, source.shape)) {
        if (parameter.component != index)
            continue;
        if (parameter.info.name == "complex") {
            addComplexSwitch();
            continue;
        }
        const QString name = toQt(parameter.info.name);
        NumberSlider* slider =
            addSlider(name.left(1).toUpper() + name.mid(1), [key = parameter.key](Settings& settings, double value) {
                setParameterInItsUnit(settings, key, value);
            });
        slider->setObjectName("generator-" + toQt(parameter.key));
        m_sliders[parameter.key] = slider;
    }
}

void ComponentControls::showValues() {
    const SourceSettings& source = settings().source;
    for (const SignalParameter& parameter : signalParameters(source.generator, source.shape)) {
        if (!m_sliders.contains(parameter.key))
            continue;
        const ParameterUnit unit = unitOfParameter(settings(), parameter.key);
        m_sliders.at(parameter.key)->setParameter(unit.converted(parameter.info), parameter.value * unit.factor);
        m_sliders.at(parameter.key)->setUnit(plainLine(unit.name));
    }
    if (!m_formula || m_formula->isModified())
        return;
    if (const QString text = toQt(textOf(componentsOf(source.generator).at(m_index))); text != m_formula->text())
        m_formula->setText(text);
}

void ComponentControls::addHeading(const std::string& title) {
    auto* label = new TextLabel;
    label->setEmphasis(1, true);
    label->setText(QString("%1. %2").arg(m_index + 1).arg(toQt(title)));
    auto* remove = new QToolButton;
    remove->setObjectName(QString("remove-component-%1").arg(m_index + 1));
    remove->setText("×");
    remove->setAutoRaise(true);
    describeControl(remove, tr("Remove component %1").arg(m_index + 1), tr("Takes this component out of the sum."));
    connect(remove, &QToolButton::clicked, this, [this] {
        workspace().edit(tr("Remove component"), [this](Settings& settings) {
            SourceSettings& source = settings.source;
            if (source.shape.empty())
                source.shape = generatorInfo(source.generator.name).defaultShape;
            std::vector<GeneratorSpec> components = componentsOf(source.generator);
            components.erase(components.begin() + static_cast<std::ptrdiff_t>(m_index));
            source.generator = sumOf(components);
        });
    });
    auto* line = new QHBoxLayout;
    line->addWidget(label, 1);
    line->addWidget(remove);
    addRow(line);
}

void ComponentControls::addComplexSwitch() {
    const auto get = [index = m_index](const Settings& settings) {
        const std::vector<GeneratorSpec> components = componentsOf(settings.source.generator);
        const bool isSet = index < components.size() && components[index].parameters.contains("complex");
        return isSet && components[index].parameters.at("complex") != 0 ? "true" : "false";
    };
    const auto set = [index = m_index](Settings& settings, std::string_view text) {
        componentAt(settings.source.generator, index).parameters["complex"] = text == "true" ? 1 : 0;
    };
    const std::string prefix = m_index == 0 ? "" : std::to_string(m_index + 1) + '.';
    addSwitch({"generator-" + prefix + "complex", get, set}, tr("Complex"),
              tr("Complex values, whose spectrum has no mirror image."));
}

void ComponentControls::addFormulaRow() {
    m_formula = new QLineEdit;
    m_formula->setObjectName("formula");
    describeControl(
        m_formula, tr("Formula"),
        tr("t runs from 0 to 1, or counts seconds if a rate is set. x, y and z run from −0.5 to 0.5, and r is the "
           "distance from the middle. a, b and c are the sliders. Try sin(2*pi*a*t), or on 256x256 a lens: "
           "(r<0.25)*exp(i*10*b*r^2)."));
    addRow(m_formula);
    // A formula that is wrong stays in the field, to be put right.
    connect(m_formula, &QLineEdit::editingFinished, this, [this] {
        const std::string text = m_formula->text().trimmed().toStdString();
        if (!m_formula->isModified() || !workspace().attempt([&] { checkFormula(text); }))
            return;
        m_formula->setModified(false);
        workspace().notices().clear(Topic::Action);
        editText(tr("Formula"), text);
    });
}

void ComponentControls::addDrawingRows(bool hasBrush) {
    if (hasBrush) {
        auto* brush = new NumberSlider;
        brush->setObjectName("aperture-brush");
        brush->setUnit(tr("px"));
        const auto show = [this, brush] {
            brush->setParameter({"brush", "The width of the next strokes", defaultApertureBrush, 1, 100, true},
                                workspace().preferences().value(apertureBrushKey, defaultApertureBrush).toDouble());
        };
        show();
        connect(brush, &NumberSlider::adjusted, this, [this, show](double width) {
            workspace().preferences().setValue(apertureBrushKey, std::clamp(width, 0.1, 1e6));
            show();
        });
        connect(brush, &NumberSlider::refused, &workspace(), &Workspace::report);
        addRow(tr("Brush"), brush);
    }
    auto* clear = new QPushButton(tr("Clear the Drawing"));
    clear->setObjectName("clear-drawing");
    connect(clear, &QPushButton::clicked, this, [this] { editText(tr("Clear the drawing"), ""); });
    addRow(clear);
}

void ComponentControls::editText(const QString& label, const std::string& text) {
    workspace().edit(label, [&](Settings& settings) {
        GeneratorSpec& sum = settings.source.generator;
        if (m_index <= sum.added.size() && componentAt(sum, m_index).name == m_generator)
            componentAt(sum, m_index).text = text;
    });
}

} // namespace fftx
