#pragma once

#include "canvas/PlotGrid.h"
#include "controls/Page.h"
#include "state/Workspace.h"

namespace fftx {

/// The plots and the result strip, kept in step with the workspace.
class ExplorePage : public Page {
    Q_OBJECT

public:
    explicit ExplorePage(Workspace& workspace);

    bool offers(ExportKind /*kind*/) const override { return true; }

    PlotGrid& grid() const { return *m_grid; }
    QWidget& resultStrip() const { return *m_strip; }

private:
    void select(Settings& settings, const std::vector<Slice>& slice) const;
    void showLivePicture(const Result& result);
    void takeViewEdit(const ViewSettings& view);

    Workspace& m_workspace;
    PlotGrid* m_grid;
    QWidget* m_strip;
    std::shared_ptr<void> m_liveRanges;
    unsigned m_livePictures = 0;
    bool m_showsLive = false;
};

} // namespace fftx
