#include "panels/GeneratorControls.h"

#include "core/Text.h"
#include "documents/GeneratorUnits.h"
#include "panels/ComponentControls.h"
#include "signal/Components.h"
#include "state/Edits.h"

#include <QMenu>
#include <QPushButton>

namespace fftx {
namespace {

void setGeneratedShape(Settings& settings, std::string_view text) {
    const SourceSettings before = settings.source;
    const Shape after = text.empty() ? Shape() : parseShape(text);
    settings.source.shape = after;
    keepPhysicalParameters(settings, before);
    if (after.size() != before.shape.size()) {
        forgetShapeChoices(settings);
        settings.source.steps.clear();
    }
}

void addComponent(SourceSettings& source, const std::string& name) {
    std::vector<GeneratorSpec> components = componentsOf(source.generator);
    GeneratorSpec added{name};
    // A copy of a component would only make it taller, so its frequency and its seed differ.
    const auto copies = static_cast<double>(std::ranges::count(components, name, &GeneratorSpec::name));
    for (const ParameterInfo& info : generatorParameters(name, source.shape)) {
        if (copies > 0 && ((info.name == "frequency" && info.defaultValue >= 1) || info.name == "seed"))
            added.parameters[info.name] = info.defaultValue * (copies + 1);
    }
    components.push_back(added);
    source.generator = sumOf(components);
}

/// Empty for a file, and for settings that the runner will report as wrong.
std::vector<std::string> outlineOfSignal(const SourceSettings& source) {
    std::vector<std::string> outline;
    try {
        for (const SignalParameter& parameter :
             source.path.empty() ? signalParameters(source.generator, source.shape) : std::vector<SignalParameter>())
            outline.push_back(parameter.key);
    } catch (const Error&) {
        return {};
    }
    for (const GeneratorSpec& component : componentsOf(source.generator))
        outline.push_back(component.name);
    return source.path.empty() ? outline : std::vector<std::string>();
}

} // namespace

GeneratorControls::GeneratorControls(Workspace& workspace) : SettingsForm(workspace), m_list(new QVBoxLayout) {
    addText({"shape", Binding("shape").get, setGeneratedShape}, tr("Shape"),
            tr("The lengths of up to 8 axes, such as 1000 or 4x1024x1024. Any length works, primes too."),
            tr("the generator's"));
    m_list->setSpacing(4);
    addRow(m_list);
    addRow(m_addButton = makeAddButton());
    onRefresh([this] { showComponents(); });
}

QWidget* GeneratorControls::makeAddButton() {
    auto* button = new QPushButton(tr("Add a Component"));
    describeControl(button, tr("Add a component"), tr("Adds another signal to this one. Their spectra add too."));
    auto* menu = new QMenu(button);
    for (const GeneratorInfo& generator : generators()) {
        const auto add = [this, name = generator.name] {
            workspace().edit(tr("Add component"), [&](Settings& settings) { addComponent(settings.source, name); });
        };
        menu->addAction(toQt(generator.title), this, add)->setObjectName("add-" + toQt(generator.name));
    }
    button->setMenu(menu);
    return button;
}

void GeneratorControls::showComponents() {
    const SourceSettings& source = settings().source;
    if (std::vector<std::string> outline = outlineOfSignal(source); outline != m_outline) {
        m_outline = std::move(outline);
        for (ComponentControls* old : std::exchange(m_components, {})) {
            // One of its own controls may be making this very change.
            m_list->removeWidget(old);
            for (QObject* control : old->findChildren<QObject*>()) {
                control->blockSignals(true);
                control->setObjectName({});
            }
            old->hide();
            old->deleteLater();
        }
        QWidget* previous = findChild<QLineEdit*>("shape");
        for (std::size_t i = 0; !m_outline.empty() && i <= source.generator.added.size(); ++i) {
            auto* controls = m_components.emplace_back(new ComponentControls(workspace(), i));
            m_list->addWidget(controls);
            // Controls made late would otherwise come last in the window's tab order.
            for (QWidget* part : controls->findChildren<QWidget*>()) {
                if ((part->focusPolicy() & Qt::TabFocus) != 0 && !previous->isAncestorOf(part))
                    setTabOrder(std::exchange(previous, part), part);
            }
        }
    }
    for (ComponentControls* controls : m_components)
        controls->showValues();
}

} // namespace fftx
