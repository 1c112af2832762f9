#pragma once

#include "canvas/PlotGrid.h"
#include "controls/Page.h"
#include "documents/Project.h"
#include "state/Workspace.h"

namespace fftx {

/// How results get out of the window. Each describes what is on screen, even while newer settings have yet to run.
class Exports : public QObject {
    Q_OBJECT

public:
    Exports(Workspace& workspace, PlotGrid& grid, QWidget* window);

    void setFrontPage(std::function<Page*()> frontPage) { m_frontPage = std::move(frontPage); }

    /// One plot, or all that are shown.
    void askToSaveFigure(std::optional<PlotKind> only = {});
    void copyFigure(std::optional<PlotKind> only = {});
    void askToSaveSpectrum();
    void askToSaveLevels();
    void askToSavePinnedLevels();

    void copyTransformCommand();
    void copyPlotCommand();
    void copyScript();
    void copyLibraryProgram();
    void copyClFftProgram();
    void copyMethods();

private:
    /// Throws while there is no result.
    const Outcome& shown() const;
    /// The same for the settings, whose view asks for nothing that the plots do not show.
    Settings plottedSettings() const;
    FigureStyle screenStyle(std::optional<PlotKind> only) const;
    void copyText(const QString& what, const std::function<std::string()>& make);

    Workspace& m_workspace;
    PlotGrid& m_grid;
    QWidget* m_window;
    std::function<Page*()> m_frontPage;
};

} // namespace fftx
