#include "panels/ResultStrip.h"

#include "panels/FastestOffer.h"
#include "panels/FigureCell.h"
#include "panels/SpeedPanel.h"
#include "panels/TimeBar.h"
#include "theme/Icons.h"
#include "theme/Theme.h"

#include <QHBoxLayout>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace fftx {

ResultStrip::ResultStrip(Workspace& workspace)
    : m_workspace(workspace), m_time(new FigureCell("time", 1)), m_rate(new FigureCell("rate", 1)),
      m_speedUp(new FigureCell("speed-up", 1)), m_error(new FigureCell("error", 1)),
      m_pinned(new FigureCell("pinned", 1)), m_bar(new TimeBar), m_unfold(new QToolButton) {
    setAccessibleName(tr("Result"));
    m_status->setObjectName("result-status");
    m_route->setObjectName("result-status-detail");
    m_unfold->setObjectName("result-details");
    m_unfold->setText(tr("Details"));
    m_unfold->setIcon(iconOf(Icon::Unfold));
    m_unfold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_unfold->setCheckable(true);
    m_unfold->setAutoRaise(true);
    describeControl(m_unfold, tr("Timing details"),
                    tr("GFLOPS, the spread, the transfers, the route and each kernel's time."));
    auto* offer = new FastestOffer(workspace);

    auto* line = new QHBoxLayout;
    line->setSpacing(10);
    line->addWidget(m_time, 7);
    line->addWidget(m_speedUp, 26);
    line->addWidget(m_error, 18);
    line->addWidget(m_pinned, 20);
    line->addWidget(m_status, 28);
    line->addWidget(offer);
    line->addWidget(m_unfold);

    QWidget* details = makeDetails();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 3, 6, 0);
    layout->setSpacing(4);
    layout->addLayout(line);
    layout->addWidget(details);

    const auto unfold = [=, this](bool isUnfolded) {
        details->setVisible(isUnfolded);
        line->setStretchFactor(m_time, isUnfolded ? 22 : 7);
        line->setStretchFactor(m_speedUp, isUnfolded ? 37 : 26);
        line->setStretchFactor(m_error, isUnfolded ? 23 : 18);
        line->setStretchFactor(m_status, isUnfolded ? 24 : 28);
        for (FigureCell* cell : {m_time, m_speedUp, m_error, m_pinned})
            cell->showDetail(isUnfolded);
        offer->showDetail(isUnfolded);
        showOutcome();
    };
    connect(m_unfold, &QToolButton::toggled, this, unfold);
    connect(m_unfold, &QToolButton::clicked, this,
            [this](bool isOn) { m_workspace.preferences().setValue("timing-details", isOn); });
    // A gain must not be seen without what qualifies it.
    connect(offer, &FastestOffer::taken, this, [this] { setUnfolded(true); });
    connect(&workspace.runner(), &JobRunner::statusChanged, this, &ResultStrip::showOutcome);
    connect(&workspace.pin(), &Pins::changed, this, &ResultStrip::showOutcome);
    unfold(false);
    setUnfolded(workspace.preferences().value("timing-details").toBool());
}

QWidget* ResultStrip::makeDetails() {
    auto* speed = new SpeedPanel(m_workspace);
    speed->hide();
    auto* why = new QPushButton(tr("Why this time?"));
    why->setObjectName("why-this-time");
    why->setCheckable(true);
    why->setToolTip(plainTip(tr("Time each kernel of the transform, and compare it with the speed of memory.")));
    connect(why, &QPushButton::toggled, speed, &QWidget::setVisible);

    auto* line = new QHBoxLayout;
    line->setSpacing(10);
    line->addWidget(m_rate, 17);
    line->addWidget(m_bar, 83);
    line->addWidget(why);
    auto* details = new QWidget;
    auto* layout = new QVBoxLayout(details);
    layout->setContentsMargins(0, 0, 0, 2);
    layout->setSpacing(4);
    layout->addLayout(line);
    layout->addWidget(m_route);
    layout->addWidget(speed);
    return details;
}

void ResultStrip::setUnfolded(bool isUnfolded) {
    m_unfold->setChecked(isUnfolded);
}

void ResultStrip::paintEvent(QPaintEvent*) {
    QPainter(this).fillRect(0, 0, width(), 1, currentTheme().hairline());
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
    const StripFigure status = statusFigure(m_workspace);
    m_status->setText(status.value);
    m_status->setTone(status.tone == Tone::Normal ? Tone::Muted : status.tone);
    m_status->setToolTip(plainTip(status.tip));
    m_route->setText(status.detail.isEmpty() ? status.value : status.value + ". " + status.detail);
    m_route->setToolTip(plainTip(status.tip));
    // Nothing is timed while a long recording is read.
    for (FigureCell* cell : {m_time, m_speedUp, m_error})
        cell->setVisible(!outcome.result.fold);
    m_bar->setTiming(isOld ? std::nullopt : outcome.timing);

    const auto& pinned = m_workspace.pin().outcome();
    m_pinned->setVisible(pinned && m_workspace.pin().comparesTimes() &&
                         (m_unfold->isChecked() || (pinned->timing && pinned->request != outcome.request)));
    if (!pinned)
        return;
    StripFigure figure = pinnedFigure(outcome, *pinned, missing);
    if (m_workspace.pin().isRecomputed())
        figure.detail = tr("recomputed; %1").arg(figure.detail);
    m_pinned->showFigure(figure, isOld);
}

} // namespace fftx
