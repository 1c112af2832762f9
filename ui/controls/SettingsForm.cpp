#include "controls/SettingsForm.h"

#include "controls/BoundControl.h"
#include "controls/QuantityField.h"
#include "core/Text.h"
#include "documents/GeneratorUnits.h"
#include "formats/FilterFiles.h"

namespace fftx {
namespace {

/// As wide in every form, unless its text needs more.
class RowLabel : public TextLabel {
public:
    RowLabel() : TextLabel(Tone::Muted) { setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred); }

    QSize minimumSizeHint() const override {
        const int digit = fontMetrics().horizontalAdvance('0');
        return {std::clamp(fontMetrics().horizontalAdvance(text()) + 2, 10 * digit, 16 * digit),
                fontMetrics().height()};
    }
};

} // namespace

Binding::Binding(const char* fieldName) : name(fieldName), get(settingField(fieldName).get) {
    set = [&field = settingField(fieldName)](Settings& settings, std::string_view text) {
        if (text != field.get({})) {
            field.set(settings, text);
            return;
        }
        // Not every default can be parsed back: an empty shape, for one.
        SettingTexts others = settingsToTexts(settings);
        std::erase_if(others, [&](const auto& entry) { return entry.first == field.name; });
        settings = settingsFromTexts(others);
    };
}

Binding::Binding(std::string name, decltype(SettingField::get) get, decltype(SettingField::set) set)
    : name(std::move(name)), get(std::move(get)), set(std::move(set)) {}

SettingsForm::SettingsForm(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_layout(new QGridLayout(this)) {
    m_layout->setContentsMargins(0, 0, 0, 0);
    m_layout->setHorizontalSpacing(6);
    m_layout->setVerticalSpacing(4);
    m_layout->setColumnStretch(1, 1);
}

ChoiceBox* SettingsForm::addChoice(const Binding& binding, const QString& label, const QString& tip,
                                   std::vector<Choice> choices) {
    return addLiveChoice(binding, label, tip, [choices = std::move(choices)] { return choices; });
}

ChoiceBox* SettingsForm::addLiveChoice(const Binding& binding, const QString& label, const QString& tip,
                                       std::function<std::vector<Choice>()> choices) {
    auto* box = new ChoiceBox;
    enrol(box, binding, label, tip, [box] { return box->currentText(); });
    addRow(label, box);
    const auto show = [this, box, binding, choices = std::move(choices)] {
        box->setChoices(choices(), binding.get(settings()));
    };
    onRefresh(show);
    connect(box, &ChoiceBox::chosen, this, [this, binding, label, show](const std::string& value) {
        write(binding, label, value);
        show();
    });
    return box;
}

QLineEdit* SettingsForm::addText(const Binding& binding, const QString& label, const QString& tip,
                                 const QString& placeholder) {
    auto* field = new QuantityField;
    field->setPlaceholderText(placeholder);
    enrol(field, binding, label, tip,
          [field, label] { return label.left(1).toLower() + label.mid(1) + ' ' + field->text(); });
    addRow(label, field);

    const std::string standard = binding.get({});
    const auto show = [this, field, binding, standard] {
        const std::string text = binding.get(settings());
        const QString shown = text == standard ? QString() : toQt(text);
        // A result that arrives must not wipe out what the user is typing.
        if (!field->isModified() && field->text() != shown)
            field->setText(shown);
    };
    onRefresh(show);
    connect(field, &QLineEdit::editingFinished, this, [this, field, binding, label, standard, show] {
        if (!field->isModified())
            return;
        field->setModified(false);
        const QString typed = field->bareText();
        write(binding, label, typed.isEmpty() ? standard : typed.toStdString());
        show();
    });
    return field;
}

QLineEdit* SettingsForm::addQuantity(const Binding& binding, const QString& label, const QString& tip,
                                     const QString& placeholder, const std::function<QString()>& unit) {
    auto* field = static_cast<QuantityField*>(addText(binding, label, tip, placeholder));
    onRefresh([field, unit] { field->setUnit(unit()); });
    return field;
}

QLineEdit* SettingsForm::addQuantity(const Binding& binding, const QString& label, const QString& tip,
                                     const QString& placeholder, const QString& unit) {
    return addQuantity(binding, label, tip, placeholder, [unit] { return unit; });
}

QString SettingsForm::frequencyUnit() const {
    const auto& job = draft().resolved;
    return job ? toQt(job->outputAxes[job->spec.axes.back()].unit).replace("cycles/", "/") : QString();
}

QCheckBox* SettingsForm::addSwitch(const Binding& binding, const QString& label, const QString& tip) {
    auto* box = new QCheckBox(label);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    enrol(box, binding, label, tip, [label, box] { return box->isChecked() ? label : QString(); });
    addRow(box);
    onRefresh([this, box, binding] { box->setChecked(binding.get(settings()) == "true"); });
    connect(box, &QCheckBox::clicked, this,
            [this, binding, label](bool isOn) { write(binding, label, isOn ? "true" : "false"); });
    return box;
}

NumberSlider* SettingsForm::addSlider(const QString& label, std::function<void(Settings&, double)> set) {
    auto* slider = new NumberSlider;
    addRow(label, slider);
    new BoundControl(slider, label,
                     {{}, {}, [set](Settings& settings, std::string_view text) { set(settings, parseNumber(text)); }});
    connect(slider, &NumberSlider::adjusted, this, [this, label, set = std::move(set)](double value) {
        m_workspace.adjust(label, [&](Settings& settings) { set(settings, value); });
    });
    connect(slider, &NumberSlider::gestureEnded, &m_workspace.store(), &SettingsStore::endAdjustment);
    // A timing that began in a pause of the drag could only be stopped at the cost of the compiled plan.
    const auto hold = std::make_shared<std::shared_ptr<void>>();
    connect(slider->findChild<QSlider*>(), &QSlider::sliderPressed, slider,
            [this, hold] { *hold = m_workspace.runner().scheduler().holdMeasurements(); });
    connect(slider, &NumberSlider::gestureEnded, slider, [hold] { hold->reset(); });
    connect(slider, &NumberSlider::refused, &m_workspace, &Workspace::report);
    return slider;
}

QLabel* SettingsForm::addRow(const QString& label, QWidget* widget) {
    auto* name = new RowLabel;
    name->setText(label);
    name->setToolTip(widget->toolTip());
    const int row = m_layout->rowCount();
    m_layout->addWidget(name, row, 0);
    m_layout->addWidget(widget, row, 1);
    return m_labels[widget] = name;
}

void SettingsForm::showRow(QWidget* widget, bool isShown) {
    widget->setVisible(isShown);
    if (const auto label = m_labels.find(widget); label != m_labels.end())
        label->second->setVisible(isShown);
}

void SettingsForm::onRefresh(const std::function<void()>& update) {
    update();
    connect(&m_workspace, &Workspace::refreshed, this, update);
}

QString SettingsForm::summary() const {
    QStringList parts;
    for (const auto& part : m_summaries)
        parts.append(part());
    parts.removeAll(QString());
    return parts.join(", ");
}

Binding SettingsForm::recalibrating(const Binding& binding) const {
    return {binding.name, binding.get, [this, binding](Settings& settings, std::string_view text) {
                const SourceSettings before = settings.source;
                binding.set(settings, text);
                keepPhysicalParameters(settings, before);
                if (const Draft& known = draft();
                    known.info && known.job && known.resolved && known.path == before.path)
                    keepMaskOnItsBins(settings, before, *known.info, *known.job);
            }};
}

void SettingsForm::enrol(QWidget* control, const Binding& binding, const QString& label, const QString& tip,
                         std::function<QString()> summary) {
    control->setObjectName(toQt(binding.name));
    describeControl(control, label, tip);
    new BoundControl(control, label, binding);
    m_summaries.emplace_back([this, control, binding, standard = binding.get({}), summary = std::move(summary)] {
        return binding.get(settings()) == standard || !control->isVisibleTo(this) ? QString() : summary();
    });
}

void SettingsForm::write(const Binding& binding, const QString& label, const std::string& text) {
    try {
        m_workspace.store().edit(label, [&](Settings& settings) { binding.set(settings, text); });
    } catch (const Error& error) {
        // The message names the command line's flag, where the user sees a label.
        const std::string flag = "--" + binding.name + ": ";
        const std::string problem = error.problem().substr(error.problem().starts_with(flag) ? flag.size() : 0);
        m_workspace.report(Error(error.code(), label.toStdString() + ": " + problem, error.advice()));
    }
}

} // namespace fftx
