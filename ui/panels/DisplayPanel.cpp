#include "panels/DisplayPanel.h"

#include "products/Measurement.h"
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

    addRangeRows();
    addTraceRows();
    addOriginRows();
}

QString DisplayPanel::shownLevelUnit() const {
    const ViewSettings& view = settings().view;
    if (!view.linear)
        return QStringList{"dB", "dBV", "dBm"}.at(static_cast<int>(view.decibels));
    const Outcome& outcome = workspace().outcome();
    return outcome.exists() && !needsReference(view.scale.value_or(Scale::Raw))
               ? toQt(levelUnit(outcome.result, view.scale.value_or(Scale::Raw)))
               : QString();
}

void DisplayPanel::addRangeRows() {
    const auto unit = [this] { return shownLevelUnit(); };
    addQuantity("range-high", tr("Top"), tr("The highest magnitude on the scale."), tr("automatic"), unit);
    addQuantity("range-low", tr("Bottom"), tr("The lowest magnitude on the scale."), tr("automatic"), unit);
    addQuantity("band", tr("Span"),
                tr("The frequencies that spectra open on: low,high along x, then optionally along y."), tr("all"),
                [this] { return frequencyUnit(); });
}

void DisplayPanel::addTraceRows() {
    auto* axis =
        addChoice("frequency-axis", tr("Frequency"), tr("The horizontal axis of spectra and of the radial average."),
                  {{tr("Automatic"), "", tr("Linear, unless a recording lies almost wholly in its lowest bins.")},
                   {tr("Linear"), "linear"},
                   {tr("Logarithmic"), "log"},
                   {tr("As period"), "period"}});
    auto* centre =
        addQuantity("centre", tr("Centre"), tr("The frequency that bin 0 stands for, such as a radio's tuning: 1090M."),
                    tr("the file's"), [this] { return frequencyUnit(); });
    auto* unwrap = addSwitch("unwrap", tr("Unwrap the phase"),
                             tr("Removes the jumps of 360°, so that a delay is a straight line."));
    onRefresh([this, axis, centre, unwrap] {
        const auto& job = draft().resolved;
        showRow(axis, transformRank() == 1 || std::ranges::count(settings().view.plots, PlotKind::Radial) > 0);
        showRow(centre,
                (transformRank() == 1 && job && job->spec.kind == Kind::C2C) || settings().view.centreFrequency);
        showRow(unwrap, transformRank() == 1);
    });
}

void DisplayPanel::addOriginRows() {
    addChoice("phase-origin", tr("Phase at"),
              tr("The sample at which the phase and the real and imaginary parts are shown. Saved spectra always have "
                 "it at the start."),
              {{tr("Automatic"), "auto", tr("The centre for a generated shape that lies there.")},
               {tr("The first sample"), "start", tr("As NumPy gives it.")},
               {tr("The centre"), "centre", tr("A centred, even shape then has a real spectrum.")}});
    addChoice("input-plot", tr("Input plot"), tr("What the plot of the input shows."),
              {{tr("Automatic"), "auto", tr("A file's data; generated data as it was transformed.")},
               {tr("The data"), "data"},
               {tr("Data and window"), "window", tr("With the shape of the window function over it.")},
               {tr("As transformed"), "prepared", tr("After detrending, the window function and padding.")}});
}

} // namespace fftx
