#include "panels/ResultStrip.h"

#include "panels/FastestOffer.h"
#include "panels/FigureCell.h"
#include "panels/SpeedPanel.h"
#include "panels/TimeBar.h"

#include <QGridLayout>
#include <QHBoxLayout>
#include <QPushButton>

namespace fftx {

ResultStrip::ResultStrip(Workspace& workspace)
    : m_workspace(workspace), m_time(new FigureCell("time", 1.15)), m_rate(new FigureCell("rate", 1.15)),
      m_speedUp(new FigureCell("speed-up", 1.15)), m_error(new FigureCell("error", 1.15)),
      m_pinned(new FigureCell("pinned", 1.15)), m_status(new FigureCell("status", 1)), m_bar(new TimeBar) {
    setAccessibleName(tr("Result"));
    auto* figures = new QHBoxLayout;
    figures->setSpacing(10);
    figures->addWidget(m_time, 17);
    figures->addWidget(m_rate, 15);
    figures->addWidget(m_speedUp, 31);
    figures->addWidget(m_error, 19);
    figures->addWidget(m_pinned, 15);

    auto* origin = new QHBoxLayout;
    origin->setSpacing(14);
    origin->addWidget(m_status, 40);
    origin->addWidget(m_bar, 60);

    auto* speed = new SpeedPanel(workspace);
    speed->hide();
    auto* why = new QPushButton(tr("Why this time?"));
    why->setObjectName("why-this-time");
    why->setCheckable(true);
    why->setToolTip(plainTip(tr("Time each kernel of the transform, and compare it with the speed of memory.")));
    connect(why, &QPushButton::toggled, speed, &QWidget::setVisible);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(10, 6, 10, 4);
    layout->setVerticalSpacing(5);
    layout->setHorizontalSpacing(10);
    layout->addLayout(figures, 0, 0);
    layout->addWidget(new FastestOffer(workspace), 0, 1);
    layout->addLayout(origin, 1, 0);
    layout->addWidget(why, 1, 1);
    layout->addWidget(speed, 2, 0, 1, 2);
    layout->setColumnStretch(0, 1);

    connect(&workspace.runner(), &JobRunner::statusChanged, this, &ResultStrip::showOutcome);
    connect(&workspace.pin(), &Pins::changed, this, &ResultStrip::showOutcome);
    showOutcome();
}

void ResultStrip::showOutcome() {
    const Outcome& outcome = m_workspace.outcome();
    const RunState state = m_workspace.runner().state();
    const bool isOld = !m_workspace.runner().isCurrent();
    const QString missing = state < RunState::Done ? "…" : "–";

    m_time->showFigure(timeFigure(outcome, missing), isOld);
    m_rate->showFigure(rateFigure(outcome, missing), isOld);
    m_speedUp->showFigure(speedUpFigure(outcome, missing), isOld);
    m_error->showFigure(errorFigure(outcome, missing), isOld);
    m_status->showFigure(statusFigure(m_workspace), false);
    m_bar->setTiming(isOld ? std::nullopt : outcome.timing);

    const auto& pinned = m_workspace.pin().outcome();
    m_pinned->setVisible(pinned.has_value());
    if (!pinned)
        return;
    StripFigure figure = pinnedFigure(outcome, *pinned, missing);
    if (m_workspace.pin().isRecomputed())
        figure.detail = tr("recomputed; %1").arg(figure.detail);
    m_pinned->showFigure(figure, isOld);
}

} // namespace fftx
