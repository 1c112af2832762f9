#include "panels/FileControls.h"

#include "core/Text.h"
#include "formats/Calibration.h"
#include "state/Edits.h"

namespace fftx {
namespace {

constexpr std::size_t mostListedChoices = 500;
constexpr int excerptSliderSteps = 10000;

/// For a choice after which the data may have other axes.
Binding reshaping(const char* name) {
    const Binding field(name);
    return {name, field.get, [field](Settings& settings, std::string_view text) {
                if (text == field.get(settings))
                    return;
                field.set(settings, text);
                if (field.name == "iq" || field.name == "time-axis") {
                    SourceSettings source = settings.source;
                    source.channel.clear();
                    changeSource(settings, std::move(source));
                } else if (field.name == "variable") {
                    changeSource(settings, {.path = settings.source.path,
                                            .variable = settings.source.variable,
                                            .format = settings.source.format});
                } else if (std::ranges::any_of(settings.transform.axes, [](int axis) { return axis != 0; })) {
                    forgetShapeChoices(settings);
                }
            }};
}

} // namespace

FileControls::FileControls(Workspace& workspace) : SettingsForm(workspace) {
    auto* variable = addLiveChoice(reshaping("variable"), tr("Variable"), tr("The array in this file to transform."),
                                   [this] { return variableChoices(); });
    auto* iq = addLiveChoice(reshaping("iq"), tr("Signal"),
                             tr("A radio keeps I and Q, the two parts of one complex signal, as stereo sound."),
                             [this] { return iqChoices(); });
    auto* timeAxis = addLiveChoice(reshaping("time-axis"), tr("Time along"),
                                   tr("The file states a rate, but not for which axis. The other holds channels."),
                                   [this] { return timeAxisChoices(); });
    auto* channel = addLiveChoice(reshaping("channel"), tr("Channel"),
                                  tr("One channel, or all of them as a batch of separate transforms."),
                                  [this] { return channelChoices(); });
    auto* gaps =
        addLiveChoice("gaps", tr("Gaps"), tr("An FFT needs every value, at even steps. Choose how to get there."),
                      [this] { return gapChoices(); });
    auto* timeUnit = addChoice(recalibrating({"time-in", Binding("unit").get, Binding("unit").set}), tr("Time in"),
                               tr("The unit of the time axis. Frequencies are then in cycles per that unit."),
                               {{tr("The file's unit"), ""},
                                {tr("Minutes"), "min"},
                                {tr("Hours"), "h"},
                                {tr("Days"), "day"},
                                {tr("Years"), "year"}});
    addExcerptRows();

    onRefresh([this, variable, iq, timeAxis, channel, gaps, timeUnit] {
        const auto& info = draft().info;
        const SourceSettings& source = settings().source;
        showRow(variable, (info && info->variables.size() > 1) || !source.variable.empty());
        showRow(iq, (info && info->iq != IqChoice::Auto) || source.iq != IqChoice::Auto);
        showRow(timeAxis, (info && info->stepBesideMatrix) || source.timeAxis);
        showRow(channel, (info && info->channelAxis >= 0) || !source.channel.empty());
        // Microhertz mean little to someone with a weather log.
        const bool isSlow = info && !info->axes.empty() && info->axes[0].unit == "s" && info->axes[0].step >= 1;
        showRow(timeUnit, source.steps.empty() && (isSlow || timeUnit->currentIndex() > 0));
        showRow(gaps, (info && !info->gaps.remedies.empty()) || source.gaps != GapRemedy::Auto);
    });
}

std::vector<Choice> FileControls::variableChoices() const {
    std::vector<Choice> choices;
    const auto& info = draft().info;
    for (std::size_t i = 0; info && i < std::min(info->variables.size(), mostListedChoices); ++i) {
        const VariableInfo& variable = info->variables[i];
        const QString text = QString("%1 (%2)").arg(toQt(variable.name), toQt(formatShape(variable.shape)));
        const bool isDefault = settings().source.variable.empty() && variable.name == info->variable;
        choices.push_back({text, isDefault ? "" : variable.name, text + ", " + toQt(variable.storedType)});
    }
    return choices;
}

std::vector<Choice> FileControls::iqChoices() const {
    const auto& info = draft().info;
    const IqChoice found = info && settings().source.iq == IqChoice::Auto ? info->iq : IqChoice::Auto;
    return {{tr("Two channels"), found == IqChoice::Off ? "auto" : "off"},
            {tr("Complex (I and Q)"), found == IqChoice::On ? "auto" : "on"}};
}

std::vector<Choice> FileControls::timeAxisChoices() const {
    std::vector<Choice> choices{{tr("Automatic"), ""}};
    const auto& info = draft().info;
    for (const int axis : info ? longAxesOf(info->shape) : std::vector<int>())
        choices.push_back({tr("Axis %1 (%2 samples)").arg(axis).arg(info->shape[axis]), std::to_string(axis)});
    return choices;
}

std::vector<Choice> FileControls::channelChoices() const {
    const auto& info = draft().info;
    if (!info || info->channelAxis < 0)
        return {{tr("All"), ""}};
    std::vector<Choice> choices;
    if (info->isColour)
        choices.push_back({tr("Brightness (luma)"), "", tr("Red, green and blue, weighted as in Rec. 709.")});
    choices.push_back({tr("All"), info->isColour ? "all" : ""});
    const std::vector<std::string>& labels = info->axes[info->channelAxis].labels;
    for (std::size_t i = 0; i < std::min(labels.size(), mostListedChoices); ++i) {
        const bool isChosenByName = labels[i] == settings().source.channel;
        choices.push_back({toQt(labels[i]), isChosenByName ? labels[i] : std::to_string(i)});
    }
    return choices;
}

std::vector<Choice> FileControls::gapChoices() const {
    std::vector<Choice> choices{
        {gapRemedyTitle(GapRemedy::Auto), "auto", tr("Fits at the true times, but holds a log of two levels.")},
        {gapRemedyTitle(GapRemedy::Keep), "keep", tr("Takes the rows as evenly spaced, as NumPy would.")}};
    using enum GapRemedy;
    for (const GapRemedy remedy : {Fit, Hold, Interpolate, Resample, Zero}) {
        const auto& info = draft().info;
        const bool helps = !info || std::ranges::count(info->gaps.remedies, remedy) > 0;
        choices.push_back({gapRemedyTitle(remedy),
                           nameOf(remedy),
                           {},
                           helps ? QString() : tr("This would not mend what is wrong with the data.")});
    }
    return choices;
}

void FileControls::addExcerptRows() {
    auto* slider = new SideSlider;
    slider->setObjectName("excerpt");
    slider->setMaximum(excerptSliderSteps);
    slider->setPageStep(excerptSliderSteps / 20);
    describeControl(slider, tr("Excerpt"), tr("Only a part of the file is transformed. This moves it."));
    addRow(tr("Excerpt"), slider);
    auto* words = TextLabel::wrapping(Tone::Warning);
    words->setObjectName("excerpt-label");
    addRow(words);

    // Files can have more samples than a slider has positions.
    const auto samplesPerStep = [this] {
        const auto& info = draft().info;
        return info && info->excerpt ? double(info->excerpt->total - info->excerpt->length) / excerptSliderSteps : 0;
    };
    connect(slider, &SideSlider::gestureEnded, &workspace().store(), &SettingsStore::endAdjustment);
    connect(slider, &QSlider::valueChanged, this, [this, samplesPerStep](int position) {
        const Index start = std::llround(position * samplesPerStep());
        workspace().adjust(tr("Excerpt"), [start](Settings& settings) { settings.source.excerptStart = start; });
    });
    onRefresh([this, slider, words, samplesPerStep] {
        const auto& info = draft().info;
        const double step = samplesPerStep();
        showRow(slider, step > 0);
        showRow(words, step > 0);
        if (!info || !info->excerpt || step <= 0)
            return;
        words->setText(tr("Only %1.").arg(toQt(info->excerpt->label)));
        const QSignalBlocker blocker(slider);
        slider->setSingleStep(static_cast<int>(std::clamp(info->excerpt->length / step / 4, 1.0, 500.0)));
        if (!slider->isSliderDown())
            slider->setValue(static_cast<int>(std::min(settings().source.excerptStart / step + 0.5, 1e9)));
    });
}

} // namespace fftx
