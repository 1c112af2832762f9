#include "panels/PreparePanel.h"

#include "core/Text.h"

namespace fftx {

PreparePanel::PreparePanel(Workspace& workspace) : SettingsForm(workspace) {
    addText("slice", tr("Slice"),
            tr("Part of the data, in NumPy's syntax: 2:4,::2,::-1. It runs as a strided view, with no copy. You can "
               "also drag a range on the input plot."),
            tr("everything"));
    addQuantity("roll", tr("Roll"),
                tr("Shifts the data round by this many samples: one number, or one per transformed axis. The magnitude "
                   "stays and the phase tilts."),
                "0", tr("samples"));
    addPaddingRows();
    addSwitch("unshift", tr("ifftshift the input"),
              tr("Moves the centre of the data to index 0. A centred pulse then has a flat phase."));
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
    addChoice(mode, tr("Padding"), tr("Appends zeros. The spectrum is sampled more finely, but resolves nothing new."),
              {{tr("None"), "none"},
               {tr("To a fast size"), "fast", tr("The next length with no prime factor above 7.")},
               {tr("To a power of two"), "pow2"},
               {tr("To given lengths"), "lengths"}});

    const Binding lengths(
        "pad-lengths", [=](const Settings& settings) { return isGiven(settings) ? field.get(settings) : ""; },
        [=](Settings& settings, std::string_view text) {
            settings.prepare.pad = text.empty() ? Padding() : Padding{PadMode::Lengths, parseShape(text)};
        });
    auto* text = addQuantity(lengths, tr("Lengths"), tr("One length per transformed axis, in their order: 2048x2048."),
                             {}, tr("samples"));
    onRefresh([=, this] { showRow(text, isGiven(settings())); });
}

} // namespace fftx
