#pragma once

#include "canvas/PlotGrid.h"
#include "controls/SettingsForm.h"

namespace fftx {

/// Sliders through the batch, and through the slices of a volume: one for each axis that the plots do not span.
class PositionSliders : public SettingsForm {
    Q_OBJECT

public:
    PositionSliders(Workspace& workspace, const PlotGrid& grid);

private:
    struct Row {
        QWidget* widget = nullptr;
        SideSlider* slider = nullptr;
        TextLabel* position = nullptr;
        QLabel* name = nullptr;
    };

    void addAxisRow(int axis);
    void showSliders(const std::vector<AxisSlider>& sliders);

    std::vector<Row> m_rows;
};

} // namespace fftx
