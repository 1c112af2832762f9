#pragma once

#include "canvas/PlotGrid.h"
#include "state/Workspace.h"

#include <QScrollArea>

class QVBoxLayout;

namespace fftx {

class FindingsTable;
class TextLabel;

/// The measurements and the peaks of the magnitude plot, as tables. A click on a peak goes to it.
class FindingsPanel : public QScrollArea {
    Q_OBJECT

public:
    FindingsPanel(Workspace& workspace, PlotGrid& grid);

    /// Empty while there is nothing to list.
    QSize sizeHint() const override;

private:
    struct Group {
        TextLabel* title = nullptr;
        FindingsTable* table = nullptr;
        /// What is a sentence, and no figure.
        TextLabel* remarks = nullptr;
    };

    Group addGroup(const QString& title, const QStringList& heads);
    void showFindings();
    void showPeaks();

    Workspace& m_workspace;
    PlotGrid& m_grid;
    QVBoxLayout* m_column;
    Group m_peaks;
    std::map<std::string, Group> m_readings;
    QSize m_reportedSize;
};

} // namespace fftx
