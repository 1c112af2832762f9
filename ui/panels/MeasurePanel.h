#pragma once

#include "canvas/PlotGrid.h"
#include "controls/SettingsForm.h"

namespace fftx {

/// What the levels mean, how the frequency axis runs, and the table of peaks.
class MeasurePanel : public SettingsForm {
    Q_OBJECT

public:
    MeasurePanel(Workspace& workspace, const PlotGrid& grid);

private:
    void addLevelRows();
    void addPeakRows(const PlotGrid& grid);
    void addTraceRows();
    void addImageRows();
    /// The result's transformed axes; zero until they are known.
    std::size_t transformRank() const;
    std::vector<Choice> planeChoices() const;
    std::vector<Choice> sumChoices() const;
};

} // namespace fftx
