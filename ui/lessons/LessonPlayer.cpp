#include "lessons/LessonPlayer.h"

#include "settings/HostName.h"

namespace fftx {

LessonPlayer::LessonPlayer(Workspace& workspace) : m_workspace(workspace) {
    // Queued, because it edits the settings, which the runner must not meet in the middle of its own step.
    connect(&workspace.runner(), &JobRunner::statusChanged, this, &LessonPlayer::followRunner, Qt::QueuedConnection);
}

void LessonPlayer::open(Lesson lesson) {
    leaveStep();
    m_lesson = std::move(lesson);
    m_index = 0;
    enterStep();
}

void LessonPlayer::openFile(const QString& path) {
    const auto lesson = std::make_shared<Lesson>();
    m_workspace.doFileWork([lesson, path] { *lesson = readLesson(path.toStdString()); },
                           [this, lesson] { open(*lesson); });
}

void LessonPlayer::close() {
    if (!step())
        return;
    leaveStep();
    m_lesson = {};
    emit closed();
    emit stepChanged();
}

void LessonPlayer::showStep(int index) {
    if (index < 0 || index >= std::ssize(m_lesson.steps))
        return;
    leaveStep();
    m_index = index;
    enterStep();
}

void LessonPlayer::leaveStep() {
    emit aboutToChangeStep();
    m_awaitedPin.reset();
    if (!step() || !step()->settings.device.backend)
        m_ownDevice = m_workspace.settings().device;
    m_workspace.pin().clear();
    m_workspace.store().endAdjustment();
}

void LessonPlayer::enterStep() {
    apply(step()->pinned.value_or(step()->settings));
    if (step()->pinned)
        m_awaitedPin = m_workspace.settings();
    emit stepChanged();
    followRunner();
}

void LessonPlayer::apply(Settings settings) {
    if (!settings.device.backend)
        settings.device = m_ownDevice;
    else if (settings.device.device.empty())
        settings.device.device = m_ownDevice.device;
    settings.device = keepingHost(settings.device, m_ownDevice);
    // As adjustments, the comparison and the step make one undo step.
    m_workspace.adjust(tr("Lesson step"), [&](Settings& current) { current = settings; });
    if (m_workspace.runner().state() == RunState::Cancelled)
        m_workspace.runner().retry();
}

void LessonPlayer::followRunner() {
    if (!m_awaitedPin)
        return;
    const JobRunner& runner = m_workspace.runner();
    const bool wasOverruled = m_workspace.settings() != *m_awaitedPin;
    const bool hasPicture =
        runner.isCurrent() && (runner.outcome().result.hasValues() || isRemote(runner.outcome().result.job));
    const bool isReady = runner.state() >= RunState::Done || (hasPicture && !step()->showsMeasurements);
    if (!isReady && !wasOverruled)
        return;
    m_awaitedPin.reset();
    if (!wasOverruled) {
        if (hasPicture)
            m_workspace.pin().add();
        apply(step()->settings);
    }
    emit preparingChanged();
}

} // namespace fftx
