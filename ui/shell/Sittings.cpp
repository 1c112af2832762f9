#include "shell/Sittings.h"

#include "controls/PlainText.h"
#include "documents/PinnedResult.h"
#include "filter/Mask.h"
#include "lessons/LessonEditor.h"
#include "pages/bench/BenchSession.h"
#include "panels/CodePanel.h"
#include "shell/Documents.h"
#include "shell/MainWindow.h"

#include <QDateTime>
#include <QLocale>
#include <QMenu>

namespace fftx {
namespace {

using namespace std::chrono_literals;

/// Turning a page is no work, and neither is waiting for an old project's pin to be computed.
bool isSameWork(Sitting first, Sitting second) {
    for (Sitting* sitting : {&first, &second}) {
        sitting->page.clear();
        for (Pin& pin : sitting->project.pins) {
            if (pin.result && pin.result->isRecomputed)
                pin.result.reset();
        }
    }
    return first == second;
}

/// Whether a pin that was stored with this result brings the other back. Files and long recordings are stored by name.
bool isSamePin(const Pin& pin, const Pin& stored, const std::shared_ptr<const PinnedResult>& result) {
    if (pin.follows != stored.follows || pin.name != stored.name)
        return false;
    if (pin.follows)
        return pin.settings.source.path == stored.settings.source.path;
    return pin.settings == stored.settings && (!pin.result || pin.result->result.fold || pin.result == result);
}

/// Moving a shape, or trying another in its place, is only work on the mask.
bool clearsMask(const FilterSettings& before, const FilterSettings& now) {
    return (!before.strokes.empty() && now.strokes.empty()) ||
           (hasMaskShape(before.shapes) && !hasMaskShape(now.shapes)) ||
           (before.shapes.notches.size() > 1 && now.shapes.notches.empty());
}

QString timeOfSitting(const SittingSummary& summary) {
    return summary.savedMs == 0
               ? Sittings::tr("Earlier")
               : QLocale().toString(QDateTime::fromMSecsSinceEpoch(summary.savedMs), QLocale::ShortFormat);
}

} // namespace

Sittings::Sittings(const Parts& parts) : m_parts(parts), m_workspace(parts.window.workspace()), m_untouched(capture()) {
    connect(&m_tick, &QTimer::timeout, this, [this] {
        // Writing would disturb the times of a sweep.
        m_tick.setInterval(m_parts.benchmarks.isRunning() ? 10s : 1s);
        if (!isBusy())
            keepNow();
    });
    m_tick.start(1s);

    LessonPlayer& lessons = parts.window.lessons();
    connect(&m_workspace.store(), &SettingsStore::changed, this, &Sittings::followSettings);
    connect(&lessons, &LessonPlayer::aboutToChangeStep, this, &Sittings::leaveForLessonStep);
    connect(&lessons, &LessonPlayer::closed, this, &Sittings::returnFromLesson);
    connect(&parts.documents, &Documents::aboutToOpenProject, this, [this, &lessons](const Project& next) {
        // An author opens a project to make a step of it.
        if (!m_parts.window.lessonEditor().isEditing())
            lessons.close();
        setAside(capture(),
                 !next.pins.empty() && !areListed(m_workspace.pin().stored()) ? Keeping::Always : Keeping::IfChanged);
    });
    connect(&m_workspace.pin(), &Pins::dropping, this, &Sittings::keepDroppedPins);
    connect(&parts.code, &CodePanel::displacing, this, &Sittings::keepDisplacedCode);
    connect(&parts.documents, &Documents::projectSaved, this, &Sittings::keepCodeLeftOutOfProject);
    connect(&parts.documents, &Documents::projectOpened, this, [this] { m_untouched = capture(); });
    connect(&parts.benchmarks, &BenchSession::dropping, this, [this](const std::vector<BenchResults>& runs) {
        Entry entry;
        write(entry, {.project = {{.source = {.generator = {"noise"}}}},
                      .benchmarks = std::make_shared<std::vector<BenchResults>>(runs),
                      .isOnlyBenchmarks = true});
    });
    connect(&parts.menu, &QMenu::aboutToShow, this, &Sittings::list);

    fillMenu();
    adoptVersionOneWork();
    list();
}

Sittings::~Sittings() {
    if (m_hasFailed && m_entry.written)
        m_entry.written = Sitting();
    keepNow();
}

Sitting Sittings::capture() const {
    return {m_parts.documents.currentProject(), m_parts.window.pageName(), m_parts.code.unappliedCode(),
            m_parts.benchmarks.allRuns()};
}

void Sittings::keepNow() {
    keep(capture());
}

void Sittings::keep(Sitting now, Keeping keeping) {
    const bool isWanted = keeping == Keeping::Always;
    if (m_beforeLesson) {
        // The entry has room for one unapplied text of each editor, and the older one has first claim.
        const QStringList& older = m_beforeLesson->unappliedCode;
        const bool hasRivalCode = !older.isEmpty() && std::ranges::any_of(now.unappliedCode, [&](const QString& code) {
            return !code.isEmpty() && !older.contains(code);
        });
        if (m_lessonEntry.written || isWanted || hasRivalCode || goesBeyondLesson(now.project.settings))
            write(m_lessonEntry, {now.project, now.page, isWanted || hasRivalCode ? now.unappliedCode : QStringList()});
        now.project = m_beforeLesson->project;
        now.page = m_beforeLesson->page;
        if (!older.isEmpty())
            now.unappliedCode = older;
    } else if (m_workspace.store().history().count() == 0) {
        // The window makes edits of its own as it starts, such as taking up the device of last time.
        m_untouched.project.settings = now.project.settings;
    }
    if (m_entry.written || (isWanted && !m_beforeLesson) || !isSameWork(now, m_untouched))
        write(m_entry, now);
}

void Sittings::write(Entry& entry, const Sitting& sitting) {
    if (entry.written == sitting)
        return;
    entry.written = sitting;
    m_lastSavedMs = std::max(m_lastSavedMs + 1, QDateTime::currentMSecsSinceEpoch());
    m_lane.start([writer = entry.writer, sitting,
                  savedMs = m_lastSavedMs](const Lane::Context&) { writer->write(sitting, savedMs); },
                 [this](const std::optional<Error>& failure) {
                     if (failure && !m_hasFailed)
                         m_workspace.notices().post(
                             Topic::Recovery,
                             {Severity::Warning,
                              tr("Unsaved work cannot be kept, so save it yourself. %1").arg(toQt(failure->what()))});
                     m_hasFailed = failure.has_value();
                 });
}

bool Sittings::setAside(const Sitting& now, Keeping keeping) {
    keep(now, keeping);
    const Entry finished = std::exchange(m_beforeLesson ? m_lessonEntry : m_entry, Entry());
    if (finished.written)
        noteAsListed(*finished.written);
    m_lastSetAside = now.project.settings;
    return finished.written.has_value();
}

void Sittings::noteAsListed(const Sitting& sitting) {
    const TransformSettings& applied = sitting.project.settings.transform;
    m_lastSetAside = sitting.project.settings;
    m_listedPins.clear();
    for (Pin pin : sitting.project.pins) {
        const std::weak_ptr<const PinnedResult> result = std::exchange(pin.result, nullptr);
        m_listedPins.emplace_back(std::move(pin), result);
    }
    m_listedCode = sitting.unappliedCode + QStringList{toQt(applied.pre), toQt(applied.post)};
}

bool Sittings::goesBeyondLesson(const Settings& settings) const {
    const LessonStep* step = m_parts.window.lessons().step();
    const auto isLike = [&](const Settings& written) {
        return settings.filter.strokes == written.filter.strokes && settings.source.path == written.source.path &&
               settings.source.generator.text == written.source.generator.text && !settings.transform.hasCustomCode();
    };
    return step && !isLike(step->settings) && !isLike(step->pinned.value_or(step->settings));
}

void Sittings::followSettings(const Settings& before) {
    const Settings& now = m_workspace.settings();
    const bool hasOtherData =
        now.source.path != before.source.path || now.source.generator.name != before.source.generator.name;
    const bool isDisplaced = hasOtherData && ((hasMask(before) && now.filter != before.filter) || hasOwnSignal(before));
    // Each stroke that is tried and taken back would otherwise push an older mask off the list.
    const bool isEdit = !hasOtherData && !m_workspace.store().isUndoing();
    const bool losesMask = isEdit && clearsMask(before.filter, now.filter);
    const bool losesSignal = isEdit && hasOwnSignal(before) && !hasOwnSignal(now);
    if (!(isDisplaced || losesMask || losesSignal) || before == m_lastSetAside)
        return;
    Sitting displaced = capture();
    displaced.project.settings = before;
    if (setAside(displaced, isDisplaced || m_beforeLesson ? Keeping::IfChanged : Keeping::Always) && losesMask)
        m_workspace.notices().announce(tr("The mask is kept under File > Recent Work"));
}

bool Sittings::areListed(const std::vector<Pin>& pins) const {
    return std::ranges::all_of(pins, [this](const Pin& pin) {
        return std::ranges::any_of(
            m_listedPins, [&](const auto& listed) { return isSamePin(pin, listed.first, listed.second.lock()); });
    });
}

void Sittings::keepDroppedPins(const std::vector<Pin>& pins) {
    // A lesson makes its own pins again, and gives back those that it found.
    const auto isLessons = [this](const Pin& pin) {
        return !goesBeyondLesson(pin.settings) ||
               std::ranges::any_of(m_beforeLesson->project.pins,
                                   [&](const Pin& found) { return isSamePin(pin, found, found.result); });
    };
    if (m_beforeLesson && std::ranges::all_of(pins, isLessons))
        return;
    if (!areListed(pins))
        setAside(capture(), Keeping::Always);
    m_workspace.notices().announce(pins.size() == 1 ? tr("The removed pin is kept under File > Recent Work")
                                                    : tr("The removed pins are kept under File > Recent Work"));
}

void Sittings::keepDisplacedCode(const QString& text) {
    if (m_beforeLesson && m_beforeLesson->unappliedCode.contains(text))
        return;
    if (!m_listedCode.contains(text))
        setAside(capture(), Keeping::Always);
    m_workspace.notices().announce(tr("The previous code is kept under File > Recent Work"));
}

void Sittings::keepCodeLeftOutOfProject() {
    const Sitting now = capture();
    if (now.unappliedCode.isEmpty())
        return;
    // The entry that is being written would join the list only when the window closes.
    if (!std::ranges::all_of(now.unappliedCode, [this](const QString& text) { return m_listedCode.contains(text); })) {
        setAside(now, Keeping::Always);
        if (!m_beforeLesson)
            m_untouched = now;
    }
    m_workspace.notices().post(Topic::Action,
                               {Severity::Note, tr("The project was saved without the code that is not applied yet. "
                                                   "That is kept under File > Recent Work.")});
}

void Sittings::leaveForLessonStep() {
    const Sitting now = capture();
    if (m_beforeLesson) {
        setAside(now);
        return;
    }
    keep(now);
    m_beforeLesson = now;
    m_lastSetAside = now.project.settings;
}

void Sittings::returnFromLesson() {
    if (!m_beforeLesson)
        return;
    const Sitting before = *m_beforeLesson;
    m_parts.documents.showProject(before.project, tr("Close lesson"));
    m_beforeLesson.reset();
    m_parts.window.showPage(before.page);
    m_parts.code.showUnappliedCode(before.unappliedCode);
}

void Sittings::adoptVersionOneWork() {
    m_lane.start([ids = m_adoptedCrashes](const Lane::Context&) { *ids = adoptRecoveryFiles(); }, {});
    if (const QString text = m_workspace.preferences().value("previous").toString(); !text.isEmpty()) {
        m_lane.start([text](const Lane::Context&) { adoptPreviousWork(text); },
                     [this](const std::optional<Error>& failure) {
                         if (!failure)
                             m_workspace.preferences().setValue("previous", QString());
                     });
    }
}

void Sittings::list() {
    const auto found = std::make_shared<std::vector<SittingSummary>>();
    const auto read = [found, adopted = m_adoptedCrashes](const Lane::Context&) {
        *found = listSittings();
        for (SittingSummary& summary : *found)
            summary.wasInterrupted = adopted->removeOne(summary.id) || summary.wasInterrupted;
    };
    m_lane.start(read, [this, found](const std::optional<Error>&) {
        if (std::exchange(m_list, *found) != *found)
            fillMenu();
        const auto lost = std::ranges::find_if(m_list, &SittingSummary::wasInterrupted);
        if (lost == m_list.end())
            return;
        const QString text =
            tr("FFT Explorer ended unexpectedly. Its work on “%1” from %2 is under File > Recent Work.")
                .arg(lost->subject, timeOfSitting(*lost));
        const Remedy remedy{tr("Restore"), [this, id = lost->id] {
                                restore(id);
                                m_workspace.notices().clear(Topic::Recovery);
                            }};
        m_workspace.notices().post(Topic::Recovery, {Severity::Note, text, {remedy}});
    });
}

void Sittings::fillMenu() {
    m_parts.menu.clear();
    for (const SittingSummary& summary : m_list) {
        const QString text =
            QString("%1 – %2 (%3)").arg(timeOfSitting(summary), summary.subject, summary.contents.join(", "));
        m_parts.menu.addAction(withoutMnemonic(text), this, [this, id = summary.id] { restore(id); });
    }
    if (m_list.empty())
        m_parts.menu.addAction(tr("Nothing yet"))->setEnabled(false);
}

void Sittings::restore(const QString& id) {
    const auto sitting = std::make_shared<Sitting>();
    m_workspace.doFileWork([sitting, id] { *sitting = readSitting(id); },
                           [this, sitting] {
                               if (sitting->isOnlyBenchmarks)
                                   showRest(*sitting);
                               else
                                   m_parts.documents.openProject(sitting->project, {}, [this, sitting] {
                                       showRest(*sitting);
                                       m_untouched = capture();
                                       noteAsListed(*sitting);
                                   });
                           });
}

void Sittings::showRest(const Sitting& sitting) {
    m_parts.code.showUnappliedCode(sitting.unappliedCode);
    if (sitting.benchmarks)
        m_parts.benchmarks.addRuns(*sitting.benchmarks);
    if (sitting.isOnlyBenchmarks || !sitting.page.isEmpty())
        m_parts.window.showPage(sitting.isOnlyBenchmarks ? "benchmark" : sitting.page);
}

} // namespace fftx
