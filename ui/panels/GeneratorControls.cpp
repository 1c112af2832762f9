#include "panels/GeneratorControls.h"

#include "core/Text.h"
#include "signal/Generators.h"
#include "state/Edits.h"

namespace fftx {
namespace {

void setGeneratedShape(Settings& settings, std::string_view text) {
    const Shape before = settings.source.shape;
    const Shape after = text.empty() ? Shape() : parseShape(text);
    settings.source.shape = after;
    if (after.size() != before.size()) {
        forgetShapeChoices(settings);
        settings.source.steps.clear();
    }
}

} // namespace

GeneratorControls::GeneratorControls(Workspace& workspace) : SettingsForm(workspace) {
    addText({"shape", Binding("shape").get, setGeneratedShape}, tr("Shape"),
            tr("The lengths of up to 8 axes, such as 1000 or 4x1024x1024. Any length works, primes too."),
            tr("the generator's"));
    onRefresh([this] { showParameters(); });
}

std::vector<ParameterInfo> GeneratorControls::parameters() const {
    const SourceSettings& source = settings().source;
    try {
        return source.path.empty() ? generatorParameters(source.generator.name, source.shape)
                                   : std::vector<ParameterInfo>();
    } catch (const Error&) {
        // The runner meets the same error, and reports it.
        return {};
    }
}

void GeneratorControls::showParameters() {
    const std::vector<ParameterInfo> infos = parameters();
    const bool hasSameNames = std::ranges::equal(
        infos, m_sliders, [](const ParameterInfo& info, const auto& slider) { return info.name == slider.first; });
    if (!hasSameNames) {
        for (const auto& [name, slider] : std::exchange(m_sliders, {}))
            rows().removeRow(slider);
        QWidget* previous = findChild<QLineEdit*>("shape");
        for (const ParameterInfo& info : infos) {
            const QString label = toQt(info.name).left(1).toUpper() + toQt(info.name).mid(1);
            auto* slider = addSlider(label, [name = info.name](Settings& settings, double value) {
                settings.source.generator.parameters[name] = value;
            });
            slider->setObjectName("generator-" + toQt(info.name));
            m_sliders.emplace_back(info.name, slider);
            // Controls made late would otherwise come last in the window's tab order.
            for (QWidget* part : slider->findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
                setTabOrder(std::exchange(previous, part), part);
        }
    }

    const auto& given = settings().source.generator.parameters;
    for (std::size_t i = 0; i < infos.size(); ++i) {
        const auto value = given.find(infos[i].name);
        m_sliders[i].second->setParameter(infos[i], value == given.end() ? infos[i].defaultValue : value->second);
    }
}

} // namespace fftx
