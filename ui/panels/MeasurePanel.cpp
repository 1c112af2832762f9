#include "panels/MeasurePanel.h"

#include "canvas/PlotSets.h"

#include <QToolButton>
#include <fmt/format.h>

namespace fftx {

MeasurePanel::MeasurePanel(Workspace& workspace, const QList<QAction*>& tools) : SettingsForm(workspace) {
    addToolButtons(tools);
    addMarkerRows();
    addPeakRow();
    addImageRows();
}

void MeasurePanel::addToolButtons(const QList<QAction*>& tools) {
    auto* grid = new QGridLayout;
    grid->setSpacing(4);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    addRow(grid);
    QList<QToolButton*> buttons;
    for (QAction* tool : tools) {
        auto* button = buttons.emplace_back(new QToolButton(this));
        button->setDefaultAction(tool);
        button->setObjectName(tool->objectName());
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    // Only those that suit the data, with no holes between them.
    const auto arrange = [grid, buttons] {
        int cell = 0;
        for (QToolButton* button : buttons) {
            const bool suits = button->defaultAction()->isEnabled();
            grid->removeWidget(button);
            if (suits) {
                grid->addWidget(button, cell / 2, cell % 2);
                ++cell;
            }
            button->setVisible(suits);
        }
    };
    for (QAction* tool : tools)
        connect(tool, &QAction::enabledChanged, this, arrange);
    arrange();
}

void MeasurePanel::addMarkerRows() {
    const auto unit = [this] { return frequencyUnit(); };
    auto* band =
        addQuantity("band-power", tr("Band"),
                    tr("The two frequencies between which the power is summed, such as 20,20k."), tr("low,high"), unit);
    auto* cursors =
        addQuantity("cursors", tr("Cursors"), tr("The frequencies of the cursors, separated by a comma."), {}, unit);
    auto* bins = addText("set-bins", tr("Edited bins"),
                         tr("Each bin with its amplitude, its phase in degrees or both, as in 3:0.5, 4@-90, 5:1@45."),
                         tr("none"));
    onRefresh([this, band, cursors, bins] {
        showRow(bins, settings().view.dragsBins || !settings().source.editedBins.empty());
        showRow(band, !settings().view.powerBand.empty());
        showRow(cursors, !settings().view.cursors.empty());
    });
}

void MeasurePanel::addPeakRow() {
    std::vector<Choice> counts{{tr("None"), "0"}, {tr("The strongest"), "1"}};
    for (const int count : {3, 5, 6, 10, 20})
        counts.push_back({tr("%1 strongest").arg(count), std::to_string(count)});
    addChoice("peaks", tr("Peaks"),
              tr("Labels the strongest peaks of the magnitude plot, interpolated between bins. DC is left out."),
              counts);
}

void MeasurePanel::addImageRows() {
    NumberSlider* angle =
        addSlider(tr("Line angle"), [](Settings& settings, double value) { settings.view.profileAngle = value; });
    angle->setUnit("°");
    angle->setObjectName("profile-angle");
    const Binding orthogonal(
        "show-slices",
        [](const Settings& settings) {
            return std::ranges::count(settings.view.plots, PlotKind::Side) > 0 ? "true" : "false";
        },
        [](Settings& settings, std::string_view text) {
            using enum PlotKind;
            choosePlotSet(settings.view, PlotSet::Spectrum);
            if (text == "true")
                settings.view.plots = {Input, Magnitude, Side, Top};
        });
    auto* slices =
        addSwitch(orthogonal, tr("Orthogonal slices"), tr("The two planes at right angles to the one shown."));
    auto* plane =
        addLiveChoice("plane", tr("Plane"), tr("The two axes that images span."), [this] { return planeChoices(); });
    auto* sum =
        addLiveChoice("sum", tr("Sum along"),
                      tr("Adds up the input and the magnitudes along an axis, instead of showing one position."),
                      [this] { return sumChoices(); });
    onRefresh([=, this] {
        const auto shows = [this](PlotKind kind) { return std::ranges::count(settings().view.plots, kind) > 0; };
        showRow(angle, transformRank() > 1 && (shows(PlotKind::Profile) || shows(PlotKind::Projection)));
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
