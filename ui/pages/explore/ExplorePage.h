#pragma once

#include "canvas/PlotGrid.h"
#include "controls/Page.h"
#include "state/Workspace.h"

namespace fftx {

class MeasureTools;
class ResultStrip;

/// The plots and the result strip, kept in step with the workspace.
class ExplorePage : public Page {
    Q_OBJECT

public:
    explicit ExplorePage(Workspace& workspace);

    bool offers(ExportKind /*kind*/) const override { return true; }
    QWidget* makeHeaderControl() override;

    PlotGrid& grid() const { return *m_grid; }
    ResultStrip& resultStrip() const { return *m_strip; }
    MeasureTools& tools() const { return *m_tools; }
    void showPlotSet(PlotSet set);

private:
    void select(Settings& settings, const std::vector<Slice>& slice) const;
    void showOutcome();
    void showLivePicture(const Result& result);
    void takeViewEdit(const ViewSettings& view);

    Workspace& m_workspace;
    PlotGrid* m_grid;
    ResultStrip* m_strip;
    MeasureTools* m_tools;
    std::shared_ptr<void> m_liveRanges;
    std::uint64_t m_shownRequest = 0;
    unsigned m_livePictures = 0;
    bool m_showsLive = false;
};

} // namespace fftx
