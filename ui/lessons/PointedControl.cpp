#include "lessons/PointedControl.h"

#include "controls/BoundControl.h"
#include "controls/QuantityField.h"
#include "core/Text.h"
#include "documents/GeneratorUnits.h"
#include "filter/StartingShapes.h"
#include "lessons/StepFromView.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// A control of the side bar, to be tried out.
struct Specimen {
    std::string label;
    Binding binding;
    const Settings& settings;

    /// Unset if the control refuses that text.
    std::optional<Settings> after(const std::string& text) const {
        try {
            Settings changed = settings;
            binding.set(changed, text);
            return changed;
        } catch (const Error&) {
            return {};
        }
    }

    Error refusal(const std::string& why, const std::string& advice = "Point at another.") const {
        return {ErrorCode::Usage, fmt::format("“{}” cannot be a lesson's control: {}", label, why), advice};
    }
};

bool namesAField(const std::string& name) {
    return std::ranges::count(settingFields(), name, &SettingField::name) > 0;
}

/// The one setting that tells the outcomes from the start. Where a control also adjusts others, its own name decides.
const SettingField& settingMovedBy(const Specimen& specimen, const std::vector<Settings>& outcomes) {
    std::vector<const SettingField*> moved;
    for (const SettingField& field : settingFields()) {
        const std::string before = field.get(specimen.settings);
        if (std::ranges::all_of(outcomes, [&](const Settings& outcome) { return field.get(outcome) == before; }))
            continue;
        if (field.name == specimen.binding.name)
            return field;
        moved.push_back(&field);
    }
    // The filter's rows name the operation that they belong to as they go.
    if (moved.size() > 1)
        std::erase(moved, &settingField("operation"));
    if (moved.size() != 1)
        throw specimen.refusal(moved.empty() ? "it changes nothing here." : "it changes several settings at once.");
    return *moved.front();
}

std::optional<SignalParameter> parameterMovedBy(const Specimen& specimen, const Settings& outcome) {
    const SourceSettings& source = specimen.settings.source;
    if (!source.path.empty() || outcome.source.shape != source.shape || outcome.source.rateHz != source.rateHz)
        return {};
    const std::vector<SignalParameter> moved = signalParameters(outcome.source.generator, source.shape);
    for (const SignalParameter& before : signalParameters(source.generator, source.shape)) {
        const auto now = std::ranges::find(moved, before.key, &SignalParameter::key);
        if (now != moved.end() && now->value != before.value)
            return before;
    }
    return {};
}

LessonControl sliderOfParameter(const Specimen& specimen, const SignalParameter& parameter) {
    const ParameterUnit unit = unitOfParameter(specimen.settings, parameter.key);
    const ParameterInfo range = unit.converted(parameter.info);
    LessonControl control{specimen.label, {}, parameter.key, {}, range.minimum, range.maximum, range.isInteger};
    if (parameter.component > 0)
        control.label += fmt::format(" {}", parameter.component + 1);
    // The class must see the numbers that the author saw.
    if (unit.factor != 1) {
        control.unit = unit.name;
        control.label += ", " + unit.name;
    }
    return control;
}

/// The slider that turns the settings into `outcome` at `probe`: of the whole setting, after a word, or of one part.
LessonControl sliderOfSetting(const Specimen& specimen, const Settings& outcome, double probe) {
    const SettingField& field = settingMovedBy(specimen, {outcome});
    const std::string text = field.get(outcome);
    const LessonControl whole{specimen.label, field.name};
    std::vector<LessonControl> candidates{whole, whole};
    candidates.back().prefix = text.substr(0, text.find(':') + 1);
    constexpr int mostParts = 4;
    for (int part = 1; part <= mostParts; ++part)
        candidates.emplace_back(whole).part = -part;
    for (LessonControl& control : candidates) {
        Settings tried = specimen.settings;
        if (control.numberIn(outcome) != probe || !control.numberIn(tried))
            continue;
        control.setNumber(tried, probe);
        if (field.get(tried) != text)
            continue;
        try {
            control.setNumber(tried, std::floor(probe) + 0.5);
        } catch (const Error&) {
            control.isWhole = probe == std::floor(probe);
        }
        return control;
    }
    throw specimen.refusal("it is not one number.");
}

/// Widens the range to its start, and draws each end in until the setting takes it, as one end of a band must.
void settleRange(LessonControl& control, const Settings& settings, double start) {
    constexpr int attempts = 40;
    control.minimum = std::min(control.minimum, start);
    control.maximum = std::max(control.maximum, start);
    const double grain = std::max((control.maximum - control.minimum) / 200, control.isWhole ? 1.0 : 0.0);
    for (double* end : {&control.minimum, &control.maximum}) {
        const double farthest = std::exchange(*end, start);
        for (int attempt = 0; attempt < attempts; ++attempt) {
            const double place =
                attempt == 0 ? farthest : roundedTo(std::lerp(farthest, start, 1.0 * attempt / attempts), grain);
            try {
                Settings tried = settings;
                control.setNumber(tried, place);
            } catch (const Error&) {
                continue;
            }
            *end = place;
            break;
        }
    }
}

/// `range` has the number on show as its default.
PointedControl pointedSlider(const Specimen& specimen, const ParameterInfo& range, const QString& unit) {
    const double start = range.defaultValue;
    const double span = range.maximum - range.minimum;
    const double stride = span >= 4 ? std::ceil(span / 100) : span / 50;
    // The last two reach a parameter that is only off or on.
    for (const double near : {start + stride, start - stride, range.maximum, range.minimum}) {
        const double probe = roundedTo(near, stride);
        const std::optional<Settings> outcome = specimen.after(fmt::format("{}", probe));
        if (!outcome || *outcome == specimen.settings || probe == start)
            continue;
        PointedControl pointed{{}, specimen.settings};
        LessonControl& control = pointed.control;
        if (const auto parameter =
                specimen.binding.name.empty() ? parameterMovedBy(specimen, *outcome) : std::nullopt) {
            control = sliderOfParameter(specimen, *parameter);
            settleRange(control, pointed.settings, control.numberIn(pointed.settings).value_or(start));
            return pointed;
        }
        control = sliderOfSetting(specimen, *outcome, probe);
        if (constexpr int shortUnit = 3; !unit.isEmpty() && unit.size() <= shortUnit)
            control.label += ", " + unit.toStdString();
        control.minimum = range.minimum;
        control.maximum = range.maximum;
        if (control.lacksStart(pointed.settings) || control.numberIn(pointed.settings) != start)
            control.setNumber(pointed.settings, start);
        settleRange(control, pointed.settings, start);
        return pointed;
    }
    throw specimen.refusal("it changes nothing here.");
}

/// A field has no range of its own, so this is a guess for the author to correct.
ParameterInfo rangeAroundField(const Specimen& specimen) {
    std::optional<double> start;
    const LessonControl plain{{}, specimen.binding.name};
    if (namesAField(plain.setting)) {
        start = plain.lacksStart(specimen.settings) ? std::nullopt : plain.numberIn(specimen.settings);
    } else {
        bool isNumber = false;
        if (const double shown = toQt(specimen.binding.get(specimen.settings)).toDouble(&isNumber); isNumber)
            start = shown;
    }
    if (!start)
        throw specimen.refusal("it does not hold one number.", "Type the number to start on, or point at another.");
    constexpr double usualReach = 32;
    return {{}, {}, *start, std::min(0.0, 2 * *start), *start == 0 ? usualReach : std::max(0.0, 2 * *start)};
}

/// `choices` are titles and the control's own texts.
LessonControl pointedList(const Specimen& specimen, const std::vector<std::pair<std::string, std::string>>& choices) {
    std::vector<std::string> titles;
    std::vector<Settings> outcomes;
    const std::string shown = specimen.binding.get(specimen.settings);
    for (const auto& [title, text] : choices) {
        if (auto outcome = text == shown ? std::optional(specimen.settings) : specimen.after(text)) {
            titles.push_back(title);
            outcomes.push_back(std::move(*outcome));
        }
    }
    const SettingField& field = settingMovedBy(specimen, outcomes);
    // A list of whole generators would undo what the sliders beside it did.
    for (const Settings& outcome : field.name == "generate" ? outcomes : std::vector<Settings>()) {
        if (const auto parameter = parameterMovedBy(specimen, outcome))
            return sliderOfParameter(specimen, *parameter);
    }
    LessonControl control{specimen.label, field.name};
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        const std::string value = field.get(outcomes[i]);
        if (std::ranges::none_of(control.choices, [&](const auto& choice) {
                return choice.first == titles[i] || choice.second == value;
            }))
            control.choices.emplace_back(titles[i], value);
    }
    return control;
}

std::vector<std::pair<std::string, std::string>> choicesOfList(const QComboBox& list) {
    std::vector<std::pair<std::string, std::string>> choices;
    for (int row = 0; row < list.count(); ++row) {
        // An entry that ends in an ellipsis would open a dialog.
        if (list.model()->index(row, 0).flags().testFlag(Qt::ItemIsEnabled) && !list.itemText(row).endsWith(u'…'))
            choices.emplace_back(list.itemText(row).toStdString(), list.itemData(row).toString().toStdString());
    }
    return choices;
}

QString unitShownBy(const QWidget& control) {
    const auto* field = dynamic_cast<const QuantityField*>(&control);
    field = field ? field : dynamic_cast<const QuantityField*>(control.findChild<QLineEdit*>());
    return field ? field->unit() : QString();
}

} // namespace

QWidget* settingControlAt(QWidget* widget) {
    for (; widget; widget = widget->parentWidget()) {
        // A bare slider is named after its setting.
        if (BoundControl::of(*widget) ||
            (qobject_cast<QSlider*>(widget) && namesAField(widget->objectName().toStdString())))
            return widget;
    }
    return nullptr;
}

PointedControl lessonControlFor(const QWidget& control, const Settings& settings) {
    const BoundControl* bound = BoundControl::of(control);
    const Specimen specimen{(bound ? bound->label : control.accessibleName()).toStdString(),
                            bound ? bound->binding : Binding(qPrintable(control.objectName())), settings};
    PointedControl pointed{{}, settings};
    if (const auto* list = qobject_cast<const QComboBox*>(&control))
        pointed.control = pointedList(specimen, choicesOfList(*list));
    else if (qobject_cast<const QCheckBox*>(&control))
        pointed.control = pointedList(specimen, {{"Off", "false"}, {"On", "true"}});
    else if (const auto* slider = qobject_cast<const NumberSlider*>(&control))
        pointed = pointedSlider(specimen, slider->range(), unitShownBy(control));
    else
        pointed = pointedSlider(specimen, rangeAroundField(specimen), unitShownBy(control));

    const LessonControl& made = pointed.control;
    if (!made.setting.empty() && settingField(made.setting).group == SettingGroup::Device)
        throw specimen.refusal("the class runs on its own hardware.");
    if (!fitsSettings(made, pointed.settings) || (made.choices.empty() && !(made.minimum < made.maximum)))
        throw specimen.refusal("it has nothing to offer here.");
    return pointed;
}

} // namespace fftx
