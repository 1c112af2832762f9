#include "panels/SpectrumPanel.h"

#include "analysis/Units.h"
#include "canvas/PlotSets.h"
#include "controls/SegmentedChoice.h"
#include "documents/Readable.h"
#include "products/Measurement.h"
#include "signal/Windows.h"

#include <QToolButton>

#include <bit>

namespace fftx {
namespace {

/// The range is in the unit shown.
void forgetRange(ViewSettings& view) {
    view.rangeLow.reset();
    view.rangeHigh.reset();
}

bool holdsVolts(const Dataset& data) {
    const std::vector<std::string> units = data.channelUnits.empty() ? std::vector{data.unit} : data.channelUnits;
    return std::ranges::all_of(commonUnits(units, {"V"}), [](const ScaledUnit& common) { return common.unit == "V"; });
}

} // namespace

std::vector<std::string> channelNamesOf(const Draft& draft) {
    std::vector<std::string> names;
    const auto& info = draft.info;
    if (!info || info->channelAxis < 0 || info->isColour)
        return names;
    constexpr Index mostListed = 500;
    for (Index channel = 0; channel < std::min(info->shape[info->channelAxis], mostListed); ++channel)
        names.push_back(positionLabel(info->axes[info->channelAxis], channel));
    return names;
}

void chooseScale(Settings& settings, const Workspace& workspace, std::optional<Scale> scale) {
    ViewSettings& view = settings.view;
    const bool hadReference = needsReference(view.scale.value_or(Scale::Raw));
    if (std::exchange(view.scale, scale) == scale)
        return;
    forgetRange(view);
    const bool hasReference = needsReference(scale.value_or(Scale::Raw));
    if (hasReference != hadReference)
        view.unwrapPhase = hasReference;
    if (!hasReference || hadReference)
        return;
    choosePlotSet(view, PlotSet::Spectrum);
    settings.source.channel.clear();
    view.measuresDistortion = false;
    view.powerBand.clear();
    view.average = Average::Mean;
    view.decibels = DecibelReference::Unit;
    PrepareSettings& prepare = settings.prepare;
    if (prepare.window.kind == WindowKind::None && !prepare.window.isNoneByName)
        prepare.window = {WindowKind::Hann};
    const auto& job = workspace.draft().resolved;
    if (prepare.segment != 0 || workspace.automaticPrepare() || !job)
        return;
    // At least fifteen overlapping segments: with fewer, coherence flatters.
    const auto samples = static_cast<std::uint64_t>(job->source.shape()[job->spec.axes.back()]);
    prepare.segment = static_cast<Index>(std::clamp<std::uint64_t>(std::bit_floor(samples / 8), 4, 16384));
    view.positions.clear();
}

SpectrumPanel::SpectrumPanel(Workspace& workspace) : SettingsForm(workspace) {
    addPresetRow();
    addWindowRows();
    addDetrendRow();
    addScaleRows();
    addUnitRows();
    addSegmentRows();
}

void SpectrumPanel::addPresetRow() {
    auto* presets = new SegmentedChoice;
    presets->addSegment("ready-to-read", tr("Ready to read"),
                        tr("Sets the rows below as they suit this data, and labels its peaks."));
    presets->addSegment("plain-transform", tr("Plain transform"),
                        tr("The transform alone, as NumPy gives it: no window, nothing removed, raw magnitudes."));
    addRow(presets);
    connect(presets, &SegmentedChoice::chosen, this, [this, presets](int index) {
        workspace().edit(presets->segment(index)->text(), [&](Settings& settings) {
            index == 0 ? makeReadable(settings, draft()) : makePlain(settings);
        });
    });
    onRefresh([this, presets] { presets->setCurrent(isPlainTransform(settings()) ? 1 : 0); });
}

void SpectrumPanel::addWindowRows() {
    const Binding kind(
        "window",
        [](const Settings& settings) {
            const WindowSpec& window = settings.prepare.window;
            return formatWindow({window.kind, {}, window.isNoneByName});
        },
        [](Settings& settings, std::string_view text) {
            const WindowSpec chosen = parseWindow(text);
            if (chosen.kind == WindowKind::None || chosen.kind != settings.prepare.window.kind)
                settings.prepare.window = chosen;
        });
    const std::vector<Choice> windows{
        {tr("None, but for peaks"), "auto", tr("The plots have none. Peaks are measured through Blackman-Harris.")},
        {tr("None"), "none", tr("The narrowest peaks and the most leakage.")},
        {tr("Hann"), "hann", tr("A good first choice.")},
        {tr("Hamming"), "hamming", tr("A lower first side lobe than Hann, but distant ones fall slowly.")},
        {tr("Blackman"), "blackman", tr("Side lobes below −58 dB.")},
        {tr("Blackman-Harris"), "blackmanharris", tr("Side lobes below −92 dB: for weak tones near strong ones.")},
        {tr("Flat top"), "flattop", tr("Reads a tone's amplitude correctly wherever it falls between bins.")},
        {tr("Kaiser"), "kaiser", tr("Its parameter trades peak width against leakage.")},
        {tr("Tukey"), "tukey", tr("Flat in the middle: fades only the edges.")}};
    const QString tip = tr("Fades the data out at its ends, so that a tone between two bins leaks less into the "
                           "others. The price is a wider peak.");
    addLiveChoice(kind, tr("Window"), tip, [this, windows] {
        std::vector<Choice> choices = windows;
        if (const PrepareSettings* used = this->workspace().automaticPrepare();
            used && used->window != settings().prepare.window)
            choices.front() = {tr("Automatic: Hann"), "auto",
                               tr("The segments of a long or live signal get this one.")};
        return choices;
    });

    auto* slider =
        addSlider(tr("Shape"), [](Settings& settings, double value) { settings.prepare.window.parameter = value; });
    slider->setObjectName("window-parameter");
    onRefresh([this, slider] {
        const WindowSpec& window = settings().prepare.window;
        const auto parameter = windowParameter(window.kind);
        showRow(slider, parameter.has_value());
        if (parameter)
            slider->setParameter(*parameter, window.parameter.value_or(parameter->defaultValue));
    });
}

void SpectrumPanel::addDetrendRow() {
    addLiveChoice("detrend", tr("Remove"),
                  tr("Detrends the data. An offset, a drift or unlike edges leak over the spectrum and can hide it."),
                  [this] {
                      std::vector<Choice> choices{
                          {tr("Nothing"), "none"}, {tr("The mean"), "mean"}, {tr("A linear trend"), "linear"}};
                      if (transformRank() > 1 || settings().prepare.detrend == Detrend::Smooth)
                          choices.push_back({tr("The edge cross"), "smooth",
                                             tr("Periodic plus smooth decomposition: takes away the mean and the jump "
                                                "between opposite edges, without a window's vignette.")});
                      return choices;
                  });
}

void SpectrumPanel::addScaleRows() {
    const Binding scale("scale", Binding("scale").get, [this](Settings& settings, std::string_view text) {
        chooseScale(settings, workspace(), text.empty() ? std::nullopt : std::optional(parseName<Scale>(text)));
    });
    addLiveChoice(
        scale, tr("Level"),
        tr("What the height of a bin means. All but the raw magnitude are corrected for the length and the window."),
        [this] {
            const QString obstacle = transformRank() == 1 && channelNamesOf(draft()).size() > 1
                                         ? QString()
                                         : tr("It needs a signal with two channels or more.");
            return std::vector<Choice>{
                {tr("Raw magnitude"), settings().view.scale == Scale::Raw ? "raw" : "",
                 tr("The transform's own output, as NumPy gives it.")},
                {tr("Amplitude"), "amplitude", tr("A sinusoid reads its peak value.")},
                {tr("RMS"), "rms", tr("A sinusoid reads its root mean square.")},
                {tr("Power"), "power", tr("A sinusoid reads its mean square.")},
                {tr("Power density"), "psd", tr("PSD: power for each unit of frequency, the scale for noise.")},
                {tr("Amplitude density"), "asd", tr("ASD: the root of the power density, such as V/√Hz.")},
                {tr("Cross-spectrum"), "cross", tr("The density of what each channel shares with the reference."),
                 obstacle},
                {tr("Transfer function"), "transfer",
                 tr("Gain and phase from the reference to each channel: a Bode plot."), obstacle},
                {tr("Coherence"), "coherence", tr("The share of each channel's power that the reference explains."),
                 obstacle}};
        });
    auto* reference = addLiveChoice(
        "reference", tr("Reference"), tr("The channel that the others are related to: the input of the system."),
        [this] {
            std::vector<Choice> choices;
            for (const std::string& name : channelNamesOf(draft())) {
                const std::string index = std::to_string(choices.size());
                const std::string& chosen = settings().view.reference;
                choices.push_back({toQt(name), chosen == index || (chosen.empty() && choices.empty()) ? chosen : name});
            }
            return choices;
        });
    onRefresh([this, reference] { showRow(reference, needsReference(settings().view.scale.value_or(Scale::Raw))); });
}

void SpectrumPanel::addUnitRows() {
    const Binding shownIn(
        "decibels",
        [](const Settings& settings) { return settings.view.linear ? "linear" : nameOf(settings.view.decibels); },
        [](Settings& settings, std::string_view text) {
            ViewSettings& view = settings.view;
            const ViewSettings before = view;
            view.linear = text == "linear";
            view.decibels = view.linear ? DecibelReference::Unit : parseName<DecibelReference>(text);
            // Instruments give both of the RMS value.
            if (view.decibels != DecibelReference::Unit &&
                (view.scale.value_or(Scale::Raw) == Scale::Raw || view.scale == Scale::Amplitude))
                view.scale = Scale::Rms;
            if (view != before)
                forgetRange(view);
        });
    addLiveChoice(
        shownIn, tr("Shown in"), tr("Decibels show weak and strong parts at once: 20 dB is a factor of ten."), [this] {
            const auto& job = draft().job;
            const bool isVolts =
                job && holdsVolts(job->data) && !needsReference(settings().view.scale.value_or(Scale::Raw));
            const QString obstacle =
                isVolts ? QString() : tr("It needs levels in volts. Give the values a unit under Calibration.");
            return std::vector<Choice>{{tr("Decibels"), "unit", tr("Relative to one of the data's own unit.")},
                                       {tr("Linear"), "linear"},
                                       {tr("dBV"), "dbv", tr("Relative to 1 V."), obstacle},
                                       {tr("dBm"), "dbm", tr("Relative to 1 mW in a load."), obstacle}};
        });
    auto* load =
        addQuantity("load", tr("Load"), tr("The resistance across which the voltage was measured."), "50", "Ω");
    onRefresh([this, load] { showRow(load, settings().view.decibels == DecibelReference::Milliwatt); });
}

void SpectrumPanel::addSegmentRows() {
    std::vector<Choice> lengths{{tr("None"), "0"}};
    for (int length = 64; length <= 65536; length *= 2)
        lengths.push_back({tr("%1 samples").arg(length), std::to_string(length)});
    const Binding segment("segment", Binding("segment").get, [this](Settings& settings, std::string_view text) {
        const bool wasWhole = settings.prepare.segment == 0 && !workspace().automaticPrepare();
        settingField("segment").set(settings, text);
        settings.prepare.overlap.reset();
        settings.view.positions.clear();
        settings.view.plots.clear();
        // Whoever is looking at the spectrum wants its average, and goes on looking at it.
        if (settings.view.plotSet == PlotSet::Automatic && wasWhole)
            settings.view.plotSet = PlotSet::Spectrum;
    });
    auto* segments = addLiveChoice(
        segment, tr("Segments"),
        tr("Cuts the signal into segments, for a spectrogram and for their mean spectrum (Welch's method)."),
        [this, lengths] {
            std::vector<Choice> choices = lengths;
            const auto& job = draft().resolved;
            const Index samples =
                job && draft().job
                    ? draft().job->data.shape()[job->segmentAxis >= 0 ? job->segmentAxis : job->spec.axes.back()]
                    : 0;
            std::erase_if(choices, [&](const Choice& choice) { return job && std::stoll(choice.value) > samples; });
            if (const PrepareSettings* used = workspace().automaticPrepare(); used && settings().prepare.segment == 0)
                choices.front() = {tr("Automatic: %1").arg(used->segment), "0"};
            return choices;
        });
    auto* overlap = addQuantity("overlap", tr("Overlap"), tr("The samples that neighbouring segments share."),
                                tr("half"), tr("samples"));
    auto* average =
        addChoice("average", tr("Average"), tr("What the spectrum makes of the segments."),
                  {{tr("Mean"), "mean", tr("Their mean power, which steadies the noise.")},
                   {tr("Max-hold"), "max", tr("The highest level that each bin reaches, which keeps short bursts.")}});

    auto* resolution = TextLabel::wrapping(Tone::Muted);
    resolution->setObjectName("resolution");
    resolution->setToolTip(plainTip(tr("The resolution bandwidth is the width of noise that one bin collects. A longer "
                                       "signal narrows it; padding does not.")));
    addRow(resolution);
    onRefresh([this, segments, overlap, average, resolution] {
        const auto& job = draft().resolved;
        const bool isSegmented = settings().prepare.segment != 0 || workspace().automaticPrepare();
        const bool hasResolution =
            job && draft().job && transformRank() == 1 && job->spec.direction == Direction::Forward;
        showRow(segments, transformRank() == 1 || isSegmented);
        showRow(overlap, isSegmented);
        showRow(average, isSegmented && !needsReference(settings().view.scale.value_or(Scale::Raw)));
        showRow(resolution, hasResolution);
        if (!hasResolution)
            return;
        const Axis& axis = job->outputAxes[job->spec.axes.front()];
        resolution->setText(
            tr("Bins %1 apart, bandwidth %2")
                .arg(toQt(formatQuantity(std::abs(axis.step), axis.unit, 3)),
                     toQt(formatQuantity(resolutionBandwidth({*draft().job, *job}, job->spec.axes.front()), axis.unit,
                                         3))));
    });
}

} // namespace fftx
