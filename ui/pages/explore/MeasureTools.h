#pragma once

#include "canvas/PlotGrid.h"
#include "state/Workspace.h"
#include "theme/Icons.h"

class QAction;

namespace fftx {

class ScaleBarTool;
class SpectrumMarkers;

/// An action for each kind of measurement. It is disabled where it does not suit the data.
class MeasureTools : public QObject {
    Q_OBJECT

public:
    MeasureTools(Workspace& workspace, PlotGrid& grid);

    const QList<QAction*>& actions() const { return m_actions; }

signals:
    /// A tool has set up the Filter page.
    void filterRequested();

private:
    struct Tool {
        const char* name;
        Icon icon;
        QString text;
        QString tip;
        std::function<bool(const Scene&)> suits;
        /// Empty for one that acts once.
        std::function<bool()> isOn;
        std::function<void(bool isOn)> turn;
    };

    void add(const Tool& tool);
    void addTraceTools();
    void addBinTools();
    void addImageTools();
    /// As one step, which also brings the spectrum forward if `isOn`.
    void editSpectrum(const QString& label, bool isOn, const SettingsStore::Edit& change);
    void keepPeaks();
    void refresh();

    Workspace& m_workspace;
    PlotGrid& m_grid;
    /// The grid owns both.
    SpectrumMarkers* m_markers;
    ScaleBarTool* m_scaleBar;
    QList<QAction*> m_actions;
    std::vector<Tool> m_tools;
};

} // namespace fftx
