#pragma once

#include "canvas/PlotGrid.h"
#include "controls/SettingsForm.h"

namespace fftx {

/// The controls of the diagrams that are on show.
class WorkingsPanel : public SettingsForm {
    Q_OBJECT

public:
    WorkingsPanel(Workspace& workspace, const PlotGrid& grid);

    bool hasControls() const;

private:
    void showControls();

    const PlotGrid& m_grid;
    QLineEdit* m_winding = nullptr;
    NumberSlider* m_time = nullptr;
    NumberSlider* m_terms = nullptr;
    NumberSlider* m_stage = nullptr;
    QLineEdit* m_output = nullptr;
};

} // namespace fftx
