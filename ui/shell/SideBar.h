#pragma once

#include "canvas/PlotGrid.h"
#include "state/Workspace.h"

#include <QScrollArea>

class QVBoxLayout;

namespace fftx {

class FoldingSection;
class SettingsForm;

/// The column of settings beside the pages.
class SideBar : public QScrollArea {
    Q_OBJECT

public:
    SideBar(Workspace& workspace, PlotGrid& grid, const QList<QAction*>& tools);

    /// Other pages go without the sections that only steer the spectrum's plots.
    void setExploring(bool isExploring);
    /// Unfolds a control's section, scrolls to it and gives it the focus.
    void reveal(QWidget* control);

    /// `name` is the section's object name, and the key under which its folding is remembered.
    FoldingSection* addSection(const QString& name, const QString& title, SettingsForm* form, bool startsOpen);

    /// The same, straight below the data.
    QWidget* addPageSection(const QString& name, const QString& title, SettingsForm* form);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

private:
    Workspace& m_workspace;
    QVBoxLayout* m_sections;
    QList<QWidget*> m_exploring;
};

} // namespace fftx
