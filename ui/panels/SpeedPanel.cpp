#include "panels/SpeedPanel.h"

#include "core/Text.h"
#include "panels/FigureCell.h"
#include "panels/LaunchTimeline.h"
#include "panels/MemoryBar.h"
#include "pipeline/DiagnosisTexts.h"

#include <QGridLayout>
#include <QScrollArea>

#include <memory>

namespace fftx {
namespace {

StripFigure bandwidthFigure(const std::optional<Diagnosis>& diagnosis) {
    const QString tip = SpeedPanel::tr("The bytes of the input and the output, over the transform's time.");
    if (!diagnosis)
        return {"–", SpeedPanel::tr("bandwidth"), tip};
    return {toQt(formatFigure(diagnosis->bandwidthGbs, 3)) + " GB/s",
            SpeedPanel::tr("%1 in and out").arg(toQt(formatBytes(static_cast<double>(diagnosis->movedBytes)))), tip};
}

StripFigure copiesFigure(const std::optional<Diagnosis>& diagnosis) {
    if (!diagnosis || !diagnosis->areCopiesAGuide())
        return {};
    return {SpeedPanel::tr("%1 copies").arg(toQt(formatFigure(diagnosis->copies().value(), 2))),
            SpeedPanel::tr("one takes %1").arg(toQt(formatMilliseconds(diagnosis->copyMs.value()))),
            SpeedPanel::tr("The transform's time over that of copying its data once on the device.")};
}

} // namespace

SpeedPanel::SpeedPanel(Workspace& workspace)
    : m_workspace(workspace), m_measurement(workspace.runner().scheduler()), m_timeline(new LaunchTimeline),
      m_bandwidth(new FigureCell("bandwidth", 1.15)), m_copies(new FigureCell("copies", 1.15)),
      m_memory(new MemoryBar) {
    setAccessibleName(tr("Why this time"));
    m_memoryTotal->setObjectName("memory-total");
    m_sum->setObjectName("launch-sum");
    m_conclusion->setObjectName("speed-conclusion");
    m_conclusion->setEmphasis(1.15, true);

    auto* scroll = new QScrollArea;
    scroll->setWidget(m_timeline);
    scroll->setWidgetResizable(true);
    scroll->setBackgroundRole(QPalette::Base);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // The figures beside it set the height, so that the plots stay still from one transform to the next.
    scroll->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(0, 4, 0, 2);
    layout->setHorizontalSpacing(14);
    layout->setVerticalSpacing(2);
    layout->addWidget(scroll, 0, 0, 4, 1);
    layout->addWidget(m_bandwidth, 0, 1);
    layout->addWidget(m_copies, 0, 2);
    layout->setRowMinimumHeight(1, 6);
    layout->addWidget(m_memoryTotal, 2, 1, 1, 2);
    layout->addWidget(m_memory, 3, 1, 1, 2);
    layout->addWidget(m_sum, 4, 0, 1, 3);
    layout->addWidget(m_conclusion, 5, 0, 1, 3);
    layout->setColumnStretch(0, 70);
    layout->setColumnStretch(1, 15);
    layout->setColumnStretch(2, 15);

    connect(&workspace.runner(), &JobRunner::statusChanged, this, &SpeedPanel::followRunner);
    showDiagnosis();
}

void SpeedPanel::showEvent(QShowEvent*) {
    m_failure.reset();
    // The plots are about to be drawn at a new size, which would slow a CPU device.
    if (!m_diagnosis && m_workspace.runner().state() == RunState::Done)
        m_workspace.runner().scheduler().disturb();
    followRunner();
}

void SpeedPanel::hideEvent(QHideEvent*) {
    m_measurement.withdraw();
}

void SpeedPanel::followRunner() {
    const JobRunner& runner = m_workspace.runner();
    if (const std::uint64_t request = runner.isCurrent() ? runner.outcome().request : 0; request != m_request) {
        m_request = request;
        m_measurement.withdraw();
        m_diagnosis.reset();
        m_failure.reset();
        showDiagnosis();
    }
    if (!isVisible() || m_diagnosis)
        return;
    const Outcome& outcome = runner.outcome();
    if (runner.state() == RunState::Done && outcome.timing && outcome.route && !m_failure && !m_measurement.isPending())
        askForProfile();
    m_conclusion->setText(whyNoDiagnosis());
}

void SpeedPanel::askForProfile() {
    const auto profile = std::make_shared<ProfileReport>();
    const auto work = [profile, job = m_workspace.outcome().result.job](Pipeline& worker,
                                                                        const Lane::Context& context) {
        *profile = worker.profile(job, context.progress);
    };
    m_measurement.ask(work, [this, profile](const std::optional<Error>& failure) {
        const Outcome& outcome = m_workspace.outcome();
        m_failure = failure;
        if (!failure && outcome.request == m_request && outcome.route && outcome.timing)
            m_diagnosis = diagnose(outcome.result.resolved.spec, *outcome.route, *outcome.timing, *profile);
        showDiagnosis();
    });
}

QString SpeedPanel::whyNoDiagnosis() const {
    const RunState state = m_workspace.runner().state();
    if (m_failure && m_failure->code() != ErrorCode::Cancelled)
        return tr("The kernels could not be timed. %1").arg(m_failure->what());
    if (m_failure || state == RunState::Cancelled)
        return tr("Measuring was stopped. Transform > Run Again starts over.");
    if (m_workspace.outcome().result.fold)
        return tr("A recording that is read in blocks is not timed.");
    if (m_measurement.isPending())
        return tr("Timing each kernel…");
    return state < RunState::Done ? tr("Waiting for the transform's time…") : tr("The transform could not be timed.");
}

void SpeedPanel::showDiagnosis() {
    m_timeline->setDiagnosis(m_diagnosis);
    m_bandwidth->showFigure(bandwidthFigure(m_diagnosis));
    m_copies->showFigure(copiesFigure(m_diagnosis));
    const MemoryUse memory = m_diagnosis ? m_diagnosis->profile.memory : MemoryUse();
    m_memory->setMemory(memory);
    const QString total = toQt(formatBytes(static_cast<double>(memory.total())));
    m_memoryTotal->setText(!m_diagnosis                      ? tr("Memory")
                           : m_diagnosis->profile.pieces > 1 ? tr("Memory: %1 for each piece").arg(total)
                                                             : tr("Memory: %1").arg(total));
    m_sum->setText(m_diagnosis ? toQt(describeLaunchSum(*m_diagnosis)) : QString());
    m_sum->setTone(m_diagnosis && m_diagnosis->timesDisagree() ? Tone::Warning : Tone::Muted);
    m_conclusion->setText(m_diagnosis ? toQt(conclusionOf(*m_diagnosis)) : whyNoDiagnosis());
    m_conclusion->setTone(m_diagnosis ? Tone::Normal : Tone::Muted);
}

} // namespace fftx
