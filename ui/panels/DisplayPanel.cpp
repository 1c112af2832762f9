#include "panels/DisplayPanel.h"

#include "theme/ColourMaps.h"

namespace fftx {

DisplayPanel::DisplayPanel(Workspace& workspace) : SettingsForm(workspace) {
    const Binding linear("linear");
    const Binding scale("linear", linear.get, [linear](Settings& settings, std::string_view text) {
        if (text == linear.get(settings))
            return;
        linear.set(settings, text);
        // The range is in the unit shown.
        settings.view.rangeLow.reset();
        settings.view.rangeHigh.reset();
    });
    addChoice(scale, tr("Magnitude"), tr("Decibels show weak and strong parts at once: 20 dB is a factor of ten."),
              {{tr("Decibels"), "false"}, {tr("Linear"), "true"}});
    addChoice("raw-order", tr("Bin order"),
              tr("An FFT returns zero frequency first, then the positive frequencies, then the negative ones."),
              {{tr("Centred"), "false", tr("Zero frequency in the middle, as after fftshift.")},
               {tr("Raw order"), "true", tr("As the bins lie in the array.")}});

    std::vector<Choice> maps;
    for (const std::string& name : colourMapNames())
        maps.push_back({toQt(name).left(1).toUpper() + toQt(name).mid(1), maps.empty() ? "" : name});
    addChoice("colour-map", tr("Colours"), tr("The colour map of magnitude images."), maps);

    addText("range-high", tr("Top"), tr("The highest magnitude on the scale, in the unit shown."), tr("automatic"));
    addText("range-low", tr("Bottom"), tr("The lowest magnitude on the scale, in the unit shown."), tr("automatic"));
}

} // namespace fftx
