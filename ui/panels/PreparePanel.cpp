#include "panels/PreparePanel.h"

#include "core/Text.h"
#include "signal/Windows.h"

namespace fftx {

PreparePanel::PreparePanel(Workspace& workspace) : SettingsForm(workspace) {
    addText("slice", tr("Slice"),
            tr("Part of the data, in NumPy's syntax: 2:4,::2,::-1. It runs as a strided view, with no copy. You can "
               "also drag a range on the input plot."),
            tr("everything"));
    addChoice("detrend", tr("Detrend"), tr("An offset or a drift leaks over the low frequencies and can hide them."),
              {{tr("None"), "none"}, {tr("Remove mean"), "mean"}, {tr("Remove linear trend"), "linear"}});
    addWindowRows();
    addText("roll", tr("Roll"),
            tr("Shifts the data round by this many samples: one number, or one per transformed axis. The magnitude "
               "stays and the phase tilts."),
            "0");
    addPaddingRows();
    addSwitch("unshift", tr("ifftshift the input"),
              tr("Moves the centre of the data to index 0. A centred pulse then has a flat phase."));
}

void PreparePanel::addWindowRows() {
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
        {tr("For peaks only"), "auto", tr("The plots have none. Peaks are measured through Blackman-Harris.")},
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

    auto* slider = addSlider(tr("Window shape"),
                             [](Settings& settings, double value) { settings.prepare.window.parameter = value; });
    slider->setObjectName("window-parameter");
    onRefresh([this, slider] {
        const WindowSpec& window = settings().prepare.window;
        const auto parameter = windowParameter(window.kind);
        showRow(slider, parameter.has_value());
        if (parameter)
            slider->setParameter(*parameter, window.parameter.value_or(parameter->defaultValue));
    });
}

void PreparePanel::addPaddingRows() {
    const Binding field("pad");
    const auto isGiven = [](const Settings& settings) { return settings.prepare.pad.mode == PadMode::Lengths; };
    const Binding mode(
        "pad", [=](const Settings& settings) { return isGiven(settings) ? "lengths" : field.get(settings); },
        [=, this](Settings& settings, std::string_view text) {
            const auto& resolved = draft().resolved;
            if (text != "lengths") {
                field.set(settings, text);
            } else if (resolved && !isGiven(settings)) {
                settings.prepare.pad = {PadMode::Lengths};
                for (const int axis : resolved->spec.axes)
                    settings.prepare.pad.lengths.push_back(2 * resolved->spec.shape[axis]);
            }
        });
    addChoice(mode, tr("Zero padding"),
              tr("Appends zeros. The spectrum is sampled more finely, but resolves nothing new."),
              {{tr("None"), "none"},
               {tr("To a fast size"), "fast", tr("The next length with no prime factor above 7.")},
               {tr("To a power of two"), "pow2"},
               {tr("To given lengths"), "lengths"}});

    const Binding lengths(
        "pad-lengths", [=](const Settings& settings) { return isGiven(settings) ? field.get(settings) : ""; },
        [=](Settings& settings, std::string_view text) {
            settings.prepare.pad = text.empty() ? Padding() : Padding{PadMode::Lengths, parseShape(text)};
        });
    auto* text = addText(lengths, tr("Lengths"), tr("One length per transformed axis, in their order: 2048x2048."), {});
    onRefresh([=, this] { showRow(text, isGiven(settings())); });
}

} // namespace fftx
