#include "panels/MeasurePanel.h"

#include "analysis/Units.h"
#include "panels/PeakTable.h"
#include "products/Measurement.h"

#include <fmt/format.h>

namespace fftx {

MeasurePanel::MeasurePanel(Workspace& workspace, const PlotGrid& grid) : SettingsForm(workspace) {
    addLevelRows();
    addPeakRows(grid);
    addTraceRows();
    addImageRows();
    addText("band", tr("Band"), tr("The frequencies that spectra open on: low,high along x, then optionally along y."),
            tr("all"));
}

std::size_t MeasurePanel::transformRank() const {
    const auto& job = draft().resolved;
    return job ? job->spec.axes.size() : 0;
}

void MeasurePanel::addLevelRows() {
    const Binding field("scale");
    const Binding scale("scale", field.get, [field](Settings& settings, std::string_view text) {
        if (text == field.get(settings))
            return;
        field.set(settings, text);
        // The range is in the unit shown.
        settings.view.rangeLow.reset();
        settings.view.rangeHigh.reset();
    });
    addChoice(
        scale, tr("Level"),
        tr("What the height of a bin means. All but the raw magnitude are corrected for the length and the window."),
        {{tr("Raw magnitude"), "", tr("The transform's own output, as NumPy gives it.")},
         {tr("Amplitude"), "amplitude", tr("A sinusoid reads its peak value.")},
         {tr("RMS"), "rms", tr("A sinusoid reads its root mean square.")},
         {tr("Power"), "power", tr("A sinusoid reads its mean square.")},
         {tr("Power density"), "psd", tr("Power for each unit of frequency: the scale for noise.")}});

    std::vector<Choice> lengths{{tr("None"), "0"}};
    for (int length = 64; length <= 65536; length *= 2)
        lengths.push_back({tr("%1 samples").arg(length), std::to_string(length)});
    const Binding segment("segment", Binding("segment").get, [](Settings& settings, std::string_view text) {
        settingField("segment").set(settings, text);
        settings.prepare.overlap.reset();
        settings.view.positions.clear();
        settings.view.plots.clear();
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
    auto* overlap = addText("overlap", tr("Overlap"), tr("The samples that neighbouring segments share."), tr("half"));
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
        showRow(average, isSegmented);
        showRow(resolution, hasResolution);
        if (!hasResolution)
            return;
        const Axis& axis = job->outputAxes[job->spec.axes.front()];
        resolution->setText(
            tr("Bins %1 apart\nResolution bandwidth %2")
                .arg(toQt(formatQuantity(std::abs(axis.step), axis.unit, 4)),
                     toQt(formatQuantity(resolutionBandwidth({*draft().job, *job}, job->spec.axes.front()), axis.unit,
                                         4))));
    });
}

void MeasurePanel::addPeakRows(const PlotGrid& grid) {
    std::vector<Choice> counts{{tr("None"), "0"}, {tr("The strongest"), "1"}};
    for (const int count : {3, 5, 10, 20})
        counts.push_back({tr("%1 strongest").arg(count), std::to_string(count)});
    addChoice("peaks", tr("Peaks"),
              tr("Labels the strongest peaks of the magnitude plot, interpolated between bins. DC is left out."),
              counts);
    auto* table = new PeakTable;
    addRow(table);
    const auto show = [this, table, &grid] {
        table->setPeaks(grid.peaks());
        const std::optional<Excerpt>& excerpt = draft().automaticExcerpt;
        table->setRemark(excerpt ? tr("Only %1.").arg(toQt(excerpt->label)) : QString());
        showRow(table, table->rowCount() > 0);
    };
    connect(&grid, &PlotGrid::peaksChanged, this, show);
    show();
}

void MeasurePanel::addTraceRows() {
    auto* axis =
        addChoice("frequency-axis", tr("Frequency"), tr("The horizontal axis of spectra and of the radial average."),
                  {{tr("Automatic"), "", tr("Linear, unless a recording lies almost wholly in its lowest bins.")},
                   {tr("Linear"), "linear"},
                   {tr("Logarithmic"), "log"},
                   {tr("As period"), "period"}});
    auto* centre =
        addText("centre", tr("Centre"), tr("The frequency that bin 0 stands for, such as a radio's tuning: 1090e6."),
                tr("the file's"));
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

void MeasurePanel::addImageRows() {
    // These plots are also in the View menu, where nobody would look for a measurement.
    const auto addPlotSwitch = [this](const char* name, const QString& label, const QString& tip,
                                      const std::vector<PlotKind>& kinds) {
        const auto get = [kinds](const Settings& settings) {
            return std::ranges::count(settings.view.plots, kinds.front()) > 0 ? "true" : "false";
        };
        const auto set = [kinds](Settings& settings, std::string_view text) {
            const std::vector usual{PlotKind::Input, PlotKind::Magnitude};
            std::vector<PlotKind>& plots = settings.view.plots;
            plots = plots.empty() ? usual : plots;
            std::erase_if(plots, [&](PlotKind kind) { return std::ranges::count(kinds, kind) > 0; });
            if (text == "true")
                plots.insert(plots.end(), kinds.begin(), kinds.end());
            else if (plots == usual)
                plots.clear();
        };
        return addSwitch({name, get, set}, label, tip);
    };
    auto* radial = addPlotSwitch("show-radial", tr("Radial average"),
                                 tr("The mean level on each ring about zero frequency."), {PlotKind::Radial});
    auto* profile = addPlotSwitch("show-profile", tr("Line profile"),
                                  tr("The levels along a line through zero frequency."), {PlotKind::Profile});
    NumberSlider* angle =
        addSlider(tr("Line angle"), [](Settings& settings, double value) { settings.view.profileAngle = value; });
    angle->setObjectName("profile-angle");
    auto* slices =
        addPlotSwitch("show-slices", tr("Orthogonal slices"), tr("The two planes at right angles to the one shown."),
                      {PlotKind::Side, PlotKind::Top});
    auto* plane =
        addLiveChoice("plane", tr("Plane"), tr("The two axes that images span."), [this] { return planeChoices(); });
    auto* sum =
        addLiveChoice("sum", tr("Sum along"),
                      tr("Adds up the input and the magnitudes along an axis, instead of showing one position."),
                      [this] { return sumChoices(); });
    onRefresh([=, this] {
        showRow(radial, transformRank() > 1);
        showRow(profile, transformRank() > 1);
        showRow(angle, transformRank() > 1 && profile->isChecked());
        angle->setParameter({"angle of the line", "Degrees from the x axis towards y", 0, 0, 180},
                            settings().view.profileAngle);
        showRow(slices, transformRank() > 2);
        showRow(plane, plane->count() > 2);
        showRow(sum, sum->count() > 1);
    });
}

std::vector<Choice> MeasurePanel::planeChoices() const {
    std::vector<Choice> choices{{tr("Automatic"), ""}};
    const auto& job = draft().resolved;
    for (std::size_t rows = 0; job && job->segmentAxis < 0 && rows < job->inputAxes.size(); ++rows) {
        for (std::size_t columns = rows + 1; columns < job->inputAxes.size(); ++columns)
            choices.push_back({toQt(job->inputAxes[rows].name + ", " + job->inputAxes[columns].name),
                               fmt::format("{},{}", rows, columns)});
    }
    return choices;
}

std::vector<Choice> MeasurePanel::sumChoices() const {
    std::vector<Choice> choices{{tr("Nothing"), ""}};
    const auto& job = draft().resolved;
    for (std::size_t axis = 0; job && job->segmentAxis < 0 && job->inputAxes.size() > 1 && axis < job->inputAxes.size();
         ++axis) {
        if (transformRank() > 1 || job->spec.axes.front() != static_cast<int>(axis))
            choices.push_back({toQt(job->inputAxes[axis].name), std::to_string(axis)});
    }
    return choices;
}

} // namespace fftx
