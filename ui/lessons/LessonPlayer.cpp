#include "lessons/LessonPlayer.h"

#include "documents/LessonPin.h"
#include "lessons/BuiltInLessons.h"
#include "settings/HostName.h"

#include <QFileInfo>

namespace fftx {

LessonPlayer::LessonPlayer(Workspace& workspace) : m_workspace(workspace) {
    connect(&workspace.store(), &SettingsStore::changed, this, &LessonPlayer::noteLocatedFile);
}

void LessonPlayer::noteLocatedFile(const Settings& before) {
    if (!step() || before.source.path.empty() || before.source.path == m_workspace.settings().source.path)
        return;
    const QFileInfo missing(QString::fromStdString(before.source.path));
    const QFileInfo found(QString::fromStdString(m_workspace.settings().source.path));
    if (missing.fileName() == found.fileName() && missing != found && !missing.exists())
        m_locatedFiles[before.source.path] = m_workspace.settings().source.path;
}

void LessonPlayer::open(Lesson lesson, const QString& path) {
    m_guard([this, lesson = std::move(lesson), path] {
        m_path = path;
        replace(lesson, 0, true);
    });
}

void LessonPlayer::replace(Lesson lesson, int index, bool appliesStep) {
    if (appliesStep)
        leaveStep();
    m_lesson = std::move(lesson);
    m_placeInCourse.reset();
    m_index = index;
    if (appliesStep)
        enterStep();
    else
        emit replaced();
}

void LessonPlayer::openBuiltIn(std::size_t place, int index) {
    m_guard([this, place, index] {
        leaveStep();
        m_lesson = builtInLessons().at(place);
        m_index = index;
        m_path.clear();
        m_placeInCourse = place;
        enterStep();
    });
}

void LessonPlayer::openFile(const QString& path) {
    const auto lesson = std::make_shared<Lesson>();
    m_workspace.doFileWork([lesson, path] { *lesson = readLesson(path.toStdString()); },
                           [this, lesson, path] { open(*lesson, path); });
}

void LessonPlayer::close() {
    if (!step())
        return;
    m_guard([this] {
        leaveStep();
        m_lesson = {};
        m_path.clear();
        m_placeInCourse.reset();
        emit closed();
        emit stepChanged();
    });
}

void LessonPlayer::showStep(int index) {
    if (index < 0 || index >= std::ssize(m_lesson.steps))
        return;
    leaveStep();
    m_index = index;
    enterStep();
}

const Lesson* LessonPlayer::neighbour(int direction) const {
    if (!m_placeInCourse || (m_index + direction >= 0 && m_index + direction < std::ssize(m_lesson.steps)))
        return nullptr;
    const std::size_t place = *m_placeInCourse + direction;
    return place < builtInLessons().size() ? &builtInLessons()[place] : nullptr;
}

bool LessonPlayer::canAdvance(int direction) const {
    return (m_index + direction >= 0 && m_index + direction < std::ssize(m_lesson.steps)) || neighbour(direction);
}

void LessonPlayer::advance(int direction) {
    if (const Lesson* other = neighbour(direction))
        openBuiltIn(other - builtInLessons().data(), direction > 0 ? 0 : static_cast<int>(other->steps.size()) - 1);
    else
        showStep(m_index + direction);
}

void LessonPlayer::leaveStep() {
    emit m_workspace.leavingWork();
    emit aboutToChangeStep();
    if (const DeviceSettings& device = m_workspace.settings().device;
        !step() || (!step()->settings.device.backend && device != m_stepsDevice))
        m_ownDevice = device;
    m_workspace.pin().clear();
    m_workspace.store().endAdjustment();
}

void LessonPlayer::enterStep() {
    LessonStep own = *step();
    own.settings = onThisComputer(own.settings);
    m_stepsDevice = own.settings.device;
    const bool isSameRun = withoutView(own.settings) == withoutView(m_workspace.settings());
    if (own.pinned) {
        own.pinned = onThisComputer(*own.pinned);
        const bool needsDevice = showsTimes(own) || own.pinned->device != own.settings.device;
        m_workspace.pin().addDerived([own](const Settings& current) { return pinOfStep(own, current); }, own.settings,
                                     needsDevice);
    }
    m_workspace.edit(tr("Lesson step"), [&](Settings& current) { current = own.settings; });
    if ((own.pinned && isSameRun) || m_workspace.runner().state() == RunState::Cancelled)
        m_workspace.runner().retry();
    emit stepChanged();
}

Settings LessonPlayer::onThisComputer(Settings settings) const {
    if (const auto located = m_locatedFiles.find(settings.source.path);
        located != m_locatedFiles.end() && !QFileInfo::exists(QString::fromStdString(located->first)))
        settings.source.path = located->second;
    // Compiling for a device that nobody chose would only hold up the sliders.
    if (!settings.device.backend && m_ownDevice == DeviceSettings{} && !showsTimes(*step()))
        settings.device.backend = Backend::Fftw;
    else if (!settings.device.backend)
        settings.device = m_ownDevice;
    else if (settings.device.device.empty())
        settings.device.device = m_ownDevice.device;
    settings.device = keepingHost(settings.device, m_ownDevice);
    return settings;
}

} // namespace fftx
