#include "panels/ResultStrip.h"

#include "panels/TimeBar.h"

#include <QHBoxLayout>

namespace fftx {

class ResultStrip::Cell : public QWidget {
public:
    Cell(const QString& name, double scale) {
        m_value->setObjectName("result-" + name);
        m_value->setEmphasis(scale, scale > 1);
        m_detail->setObjectName("result-" + name + "-detail");
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(0, 0, 0, 0);
        layout->setSpacing(0);
        layout->addWidget(m_value);
        layout->addWidget(m_detail);
    }

    void showFigure(const StripFigure& figure, bool isFaded) {
        m_value->setText(figure.value);
        m_value->setTone(isFaded ? Tone::Muted : figure.tone);
        m_detail->setText(figure.detail);
        const QString tip = plainTip(figure.tip);
        m_value->setToolTip(tip);
        m_detail->setToolTip(tip);
    }

private:
    TextLabel* m_value = new TextLabel;
    TextLabel* m_detail = new TextLabel(Tone::Muted);
};

ResultStrip::ResultStrip(Workspace& workspace)
    : m_workspace(workspace), m_time(new Cell("time", 1.15)), m_rate(new Cell("rate", 1.15)),
      m_speedUp(new Cell("speed-up", 1.15)), m_error(new Cell("error", 1.15)), m_pinned(new Cell("pinned", 1.15)),
      m_status(new Cell("status", 1)), m_bar(new TimeBar) {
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
    origin->addWidget(m_status, 44);
    origin->addWidget(m_bar, 56);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 6, 10, 4);
    layout->setSpacing(5);
    layout->addLayout(figures);
    layout->addLayout(origin);

    connect(&workspace.runner(), &JobRunner::statusChanged, this, &ResultStrip::showOutcome);
    connect(&workspace.pin(), &Pin::changed, this, &ResultStrip::showOutcome);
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
