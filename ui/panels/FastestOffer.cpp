#include "panels/FastestOffer.h"

#include "panels/FigureCell.h"

#include <QPushButton>
#include <QVBoxLayout>

#include <algorithm>

namespace fftx {

FastestOffer::FastestOffer(Workspace& workspace)
    : m_workspace(workspace), m_button(new QPushButton(tr("Try Fastest"))), m_gain(new FigureCell("gain", 1)) {
    m_button->setObjectName("find-fastest");
    m_button->setFlat(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_button);
    layout->addWidget(m_gain);

    connect(m_button, &QPushButton::clicked, this, &FastestOffer::findFastest);
    connect(&workspace.runner(), &JobRunner::statusChanged, this, &FastestOffer::showOffer);
    showOffer();
}

void FastestOffer::showDetail(bool isShown) {
    m_showsDetail = isShown;
    m_gain->showDetail(isShown);
    updateGeometry();
}

QSize FastestOffer::sizeHint() const {
    if (!m_showsDetail)
        return m_button->sizeHint();
    return {
        std::max(m_button->sizeHint().width(), fontMetrics().horizontalAdvance(tr("FFTW is 8.8× faster still")) + 2),
        std::max(m_button->sizeHint().height(), m_gain->sizeHint().height())};
}

void FastestOffer::findFastest() {
    const auto chooseFastest = [](Settings& settings) {
        settings.device.backend = Backend::Auto;
        settings.device.tuning.clear();
    };
    m_comparison = {withoutView(m_workspace.settings()), m_workspace.outcome().timing.value().transform};
    chooseFastest(m_comparison->settings);
    m_workspace.edit(tr("Library"), chooseFastest);
    m_workspace.rememberDevice();
    emit taken();
}

void FastestOffer::showOffer() {
    const JobRunner& runner = m_workspace.runner();
    const Outcome& outcome = runner.outcome();
    if (m_comparison && m_comparison->settings != withoutView(m_workspace.settings()))
        m_comparison.reset();
    // By the route where there is one, as the default library can have given way to another.
    const bool isClFft = m_workspace.settings().device.backend.value_or(Backend::ClFft) == Backend::ClFft &&
                         outcome.exists() && !outcome.result.fold &&
                         (!outcome.route || outcome.route->backend == Backend::ClFft);
    const bool isTimed = runner.isCurrent() && outcome.timing;
    m_button->setVisible(isClFft);
    m_button->setEnabled(isTimed);
    m_button->setToolTip(plainTip(isTimed
                                      ? tr("Change the library to Fastest, which times the OpenCL libraries and keeps "
                                           "the quickest that is accurate. The gain over clFFT is then shown here.")
                                      : tr("clFFT has to be timed first.")));
    m_gain->setVisible(m_comparison.has_value());
    if (m_comparison)
        m_gain->showFigure(gainFigure(runner.isCurrent() ? outcome : Outcome(), m_comparison->onClFft,
                                      runner.state() < RunState::Done ? "…" : "–"));
}

} // namespace fftx
