#include "panels/DisplayPanel.h"

#include "jobs/Generation.h"
#include "products/Measurement.h"
#include "signal/ContinuousWave.h"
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
    addInputRows();
    addSampleRows();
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
    auto* range =
        addQuantity("phase-range", tr("Phase range"), tr("The ends of the unwrapped phase's scale: low,high."),
                    tr("automatic"), QStringLiteral("°"));
    onRefresh([this, axis, centre, unwrap, range] {
        const auto& job = draft().resolved;
        showRow(axis, transformRank() == 1 || std::ranges::count(settings().view.plots, PlotKind::Radial) > 0);
        showRow(centre,
                (transformRank() == 1 && job && job->spec.kind == Kind::C2C) || settings().view.centreFrequency);
        showRow(unwrap, transformRank() == 1);
        showRow(range, transformRank() == 1 && settings().view.unwrapPhase);
    });
}

void DisplayPanel::addOriginRows() {
    addChoice("phase-origin", tr("Phase at"),
              tr("The sample at which the phase and the real and imaginary parts are shown. Saved spectra always have "
                 "it at the start."),
              {{tr("Automatic"), "auto", tr("The centre for a generated shape that lies there.")},
               {tr("The first sample"), "start", tr("As NumPy gives it.")},
               {tr("The centre"), "centre", tr("A centred, even shape then has a real spectrum.")}});
}

void DisplayPanel::addInputRows() {
    addChoice("input-plot", tr("Input plot"), tr("What the plot of the input shows."),
              {{tr("Automatic"), "auto", tr("A file's data; generated data as it was transformed.")},
               {tr("The data"), "data"},
               {tr("Data and window"), "window", tr("With the shape of the window function over it.")},
               {tr("As transformed"), "prepared", tr("After detrending, the window function and padding.")}});
    addQuantity("input-range", tr("Input range"), tr("The ends of the input's scale: low,high."), tr("automatic"),
                [this] { return draft().job ? toQt(draft().job->data.unit) : QString(); });
    addQuantity("input-span", tr("Input span"),
                tr("The part that the input plot opens on: low,high along x, then optionally along y."), tr("all"),
                [this] {
                    const auto& job = draft().resolved;
                    return job ? toQt(job->inputAxes[job->spec.axes.back()].unit) : QString();
                });
}

void DisplayPanel::addSampleRows() {
    auto* rebuilt =
        addChoice("reconstruct", tr("Reconstruct"), tr("Draws a curve through the samples, from them alone."),
                  {{tr("No"), ""},
                   {tr("Hold"), "hold", tr("Each sample lasts until the next.")},
                   {tr("Straight lines"), "linear"},
                   {tr("Sinc"), "sinc", tr("The curve with no frequency above half the sample rate.")}});
    auto* wave = addSwitch("continuous", tr("Draw the original wave"),
                           tr("The generated wave between its samples, which become dots."));
    auto* repeat = addSwitch("repeat", tr("Draw the repeat"),
                             tr("The transform takes its input to repeat. A jump at the joint leaks into every bin."));
    onRefresh([this, rebuilt, wave, repeat] {
        const auto& job = draft().resolved;
        const bool isTrace =
            job && transformRank() == 1 && job->spec.direction == Direction::Forward && !draft().recording;
        const bool isWhole = isTrace && job->segmentAxis < 0;
        const std::optional<Generation> made = isWhole ? generationOf(job->source) : std::nullopt;
        showRow(rebuilt, isTrace);
        // While it is on, the plot says why there is no wave, and the switch must stay within reach.
        showRow(wave, (made && made->editedBins.empty() && hasContinuousForm(made->generator)) ||
                          (isTrace && settings().view.showsContinuous));
        showRow(repeat, isWhole);
    });
}

} // namespace fftx
