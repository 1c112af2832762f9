#include "shell/StatusLine.h"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QToolButton>

namespace fftx {
namespace {

/// Shorter work would only make the line flicker.
constexpr int progressDelayMs = 300;
constexpr std::chrono::seconds announcementTime{6};

} // namespace

StatusLine::StatusLine(Workspace& workspace)
    : m_runner(workspace.runner()), m_live(workspace.live()), m_bar(new QProgressBar), m_button(new QToolButton),
      m_announcement(announcementTime, [this] { m_readout->clear(); }) {
    m_readout->setObjectName("readout");
    m_activity->setObjectName("activity");
    m_activity->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_bar->setAccessibleName(tr("Progress"));
    m_bar->setTextVisible(false);
    m_bar->setFixedSize(90, fontMetrics().height() / 2);
    m_button->setObjectName("cancel-button");
    m_button->setText(tr("Cancel"));
    m_button->setAutoRaise(true);
    m_button->setToolTip(tr("Stop the work (Esc), or start it again (Ctrl+R)."));

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 0, 6, 0);
    layout->addWidget(m_readout, 5);
    layout->addWidget(m_activity, 2);
    layout->addWidget(m_bar);
    layout->addWidget(m_button);
    // Its coming and going must not move the plots.
    QSizePolicy policy = m_button->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    m_button->setSizePolicy(policy);

    connect(m_button, &QToolButton::clicked, this,
            [this] { m_runner.state() == RunState::Cancelled ? m_runner.retry() : m_runner.cancel(); });
    connect(&m_runner, &JobRunner::statusChanged, this, &StatusLine::followRunner);
    m_tick.setInterval(progressDelayMs);
    connect(&m_tick, &QTimer::timeout, this, &StatusLine::showProgress);

    connect(&workspace.notices(), &Notices::announced, this, [this](const QString& text) {
        m_readout->setText(text);
        m_announcement.start();
    });
    m_activity->hide();
    m_bar->hide();
    m_button->hide();
}

void StatusLine::setReadout(const QString& text) {
    if (text.isEmpty() && m_announcement.isActive())
        return;
    m_announcement.stop();
    m_readout->setText(text);
}

void StatusLine::followRunner() {
    if (!m_runner.isBusy() || m_live.isShown()) {
        m_tick.stop();
    } else if (!m_tick.isActive()) {
        m_tick.start();
        m_busySince.start();
    }
    showProgress();
}

void StatusLine::showProgress() {
    const bool isCancelled = m_runner.state() == RunState::Cancelled && !m_live.isShown();
    const bool isLong = m_tick.isActive() && m_busySince.elapsed() >= progressDelayMs && !isCancelled;
    m_activity->setVisible(isLong);
    // An endless animation would take processor time from the timings; the seconds show life instead.
    m_bar->setVisible(isLong && m_runner.fraction() >= 0);
    m_button->setVisible(isLong || isCancelled);
    m_button->setText(isCancelled ? tr("Run again") : tr("Cancel"));
    if (!isLong)
        return;
    const QString activity = m_runner.activity().isEmpty() ? tr("Working") : m_runner.activity();
    m_activity->setText(tr("%1 s: %2").arg(m_busySince.elapsed() / 1000).arg(activity));
    m_bar->setValue(static_cast<int>(m_runner.fraction() * 100));
}

} // namespace fftx
