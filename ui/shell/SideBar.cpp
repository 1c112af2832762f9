#include "shell/SideBar.h"

#include "compare/TraceList.h"
#include "controls/FoldingSection.h"
#include "panels/AxesPanel.h"
#include "panels/CalibrationPanel.h"
#include "panels/DataPanel.h"
#include "panels/DisplayPanel.h"
#include "panels/LayoutPanel.h"
#include "panels/MeasurePanel.h"
#include "panels/PlayPanel.h"
#include "panels/PositionSliders.h"
#include "panels/PreparePanel.h"
#include "panels/ReadingPanel.h"
#include "panels/SpectrumPanel.h"
#include "panels/TransformPanel.h"
#include "panels/WorkingsPanel.h"

#include <QTimer>

namespace fftx {

SideBar::SideBar(Workspace& workspace, PlotGrid& grid, const QList<QAction*>& tools)
    : m_workspace(workspace), m_sections(new QVBoxLayout) {
    setObjectName("side-bar");
    setAccessibleName(tr("Settings"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    // Always there, so that unfolding a section does not narrow the controls.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);

    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addLayout(m_sections);
    layout->addStretch();
    m_sections->setSpacing(0);
    setWidget(column);

    auto* data = new DataPanel(workspace);
    data->addRow(new PositionSliders(workspace, grid));
    addSection("data", tr("Data"), data, true);
    auto* workings = new WorkingsPanel(workspace, grid);
    FoldingSection* diagrams = addSection("workings", tr("Workings"), workings, true);
    diagrams->hide();
    connect(&grid, &PlotGrid::replanned, diagrams,
            [=, this] { diagrams->setVisible(!m_exploring.back()->isHidden() && workings->hasControls()); });
    auto* traces = new SettingsForm(workspace);
    traces->addRow(new TraceList(workspace));
    m_exploring = {addSection("spectrum", tr("Spectrum"), new SpectrumPanel(workspace), true),
                   addSection("measuring", tr("Measure"), new MeasurePanel(workspace, tools), true),
                   addSection("traces", tr("Traces"), traces, true)};
    addSection("display", tr("Display"), new DisplayPanel(workspace), false);
    addSection("calibration", tr("Calibration"), new CalibrationPanel(workspace), false);
    FoldingSection* reading = addSection("reading", tr("Reading"), new ReadingPanel(workspace), false);
    addSection("prepare", tr("Prepare"), new PreparePanel(workspace), false);
    addSection("axes", tr("Axes"), new AxesPanel(workspace), false);
    addSection("transform", tr("Transform"), new TransformPanel(workspace), false);
    addSection("layout", tr("Layout"), new LayoutPanel(workspace), false);
    m_exploring.append(addSection("play", tr("Play"), new PlayPanel(workspace, grid), false));
    data->onRefresh([&workspace, reading] { reading->setVisible(!workspace.settings().source.path.empty()); });
}

void SideBar::setExploring(bool isExploring) {
    for (QWidget* section : m_exploring)
        section->setVisible(isExploring);
    findChild<QWidget*>("section-workings")->setVisible(isExploring && findChild<WorkingsPanel*>()->hasControls());
    // A filter can be told to heed the window function and the trend.
    if (m_workspace.settings().filter.isPrepared)
        m_exploring.front()->show();
}

void SideBar::reveal(QWidget* control) {
    for (QWidget* widget = control; widget; widget = widget->parentWidget()) {
        if (auto* section = qobject_cast<FoldingSection*>(widget))
            section->setOpen(true);
    }
    control->setFocus(Qt::ShortcutFocusReason);
    // After the section has scrolled itself into view.
    QTimer::singleShot(60, control, [this, control] { ensureWidgetVisible(control); });
}

FoldingSection* SideBar::addSection(const QString& name, const QString& title, SettingsForm* form, bool startsOpen) {
    auto* section = new FoldingSection(title, form);
    section->setObjectName("section-" + name);
    m_sections->addWidget(section);

    const QString key = "sections/" + name;
    section->setOpen(m_workspace.preferences().value(key, startsOpen).toBool());
    connect(section, &FoldingSection::toggled, this, [this, key, section](bool isOpen) {
        m_workspace.preferences().setValue(key, isOpen);
        // Once the layout has made room for it.
        if (isOpen)
            QTimer::singleShot(30, section, [this, section] {
                ensureVisible(0, section->geometry().bottom(), 0, 0);
                ensureVisible(0, section->y(), 0, 0);
            });
    });
    form->onRefresh([section, form] { section->setSummary(form->summary()); });
    return section;
}

QWidget* SideBar::addPageSection(const QString& name, const QString& title, SettingsForm* form) {
    FoldingSection* section = addSection(name, title, form, true);
    m_sections->removeWidget(section);
    m_sections->insertWidget(1, section);
    return section;
}

QSize SideBar::sizeHint() const {
    return {fontMetrics().horizontalAdvance('0') * 39, 0};
}

QSize SideBar::minimumSizeHint() const {
    return {fontMetrics().horizontalAdvance('0') * 31, 0};
}

} // namespace fftx
