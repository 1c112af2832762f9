#include "panels/PositionSliders.h"

#include <QHBoxLayout>

#include <limits>

namespace fftx {

PositionSliders::PositionSliders(Workspace& workspace, const PlotGrid& grid) : SettingsForm(workspace) {
    // Segments add an axis to the data's.
    for (int axis = 0; axis <= maxRank; ++axis)
        addAxisRow(axis);
    showSliders(grid.sliders());
    connect(&grid, &PlotGrid::slidersChanged, this, [this, &grid] { showSliders(grid.sliders()); });
}

void PositionSliders::addAxisRow(int axis) {
    Row row{new QWidget, new SideSlider, new TextLabel};
    row.slider->setObjectName(QString("position-%1").arg(axis));
    row.position->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* layout = new QHBoxLayout(row.widget);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(row.slider, 3);
    layout->addWidget(row.position, 3);
    row.name = addRow(tr("Axis %1").arg(axis), row.widget);
    m_rows.push_back(row);

    connect(row.slider, &SideSlider::gestureEnded, &workspace().store(), &SettingsStore::endAdjustment);
    connect(row.slider, &QSlider::valueChanged, this, [this, axis](int position) {
        workspace().adjust(tr("Position on axis %1").arg(axis), [&](Settings& settings) {
            Shape& positions = settings.view.positions;
            positions.resize(std::max<std::size_t>(positions.size(), axis + 1), -1);
            positions[axis] = position;
        });
    });
}

void PositionSliders::showSliders(const std::vector<AxisSlider>& sliders) {
    for (int axis = 0; axis < std::ssize(m_rows); ++axis) {
        const Row& row = m_rows[axis];
        const auto shown = std::ranges::find(sliders, axis, &AxisSlider::axis);
        showRow(row.widget, shown != sliders.end());
        if (shown == sliders.end())
            continue;
        const QString name =
            shown->name.isEmpty() ? tr("Axis %1").arg(axis) : shown->name.left(1).toUpper() + shown->name.mid(1);
        // The list above it, which picks the channels to transform, has that name already.
        row.name->setText(shown->name == "channel" ? tr("Showing") : name);
        describeControl(row.slider, name, tr("The position on axis %1 that the plots show.").arg(axis));
        const QSignalBlocker blocker(row.slider);
        row.slider->setMaximum(static_cast<int>(std::min<Index>(shown->length - 1, std::numeric_limits<int>::max())));
        row.slider->setPageStep(std::max(1, row.slider->maximum() / 10));
        row.slider->setValue(static_cast<int>(shown->position));
        row.position->setText(QString(shown->positionText).replace(" cycles/", " /"));
    }
    setVisible(!sliders.empty());
}

} // namespace fftx
