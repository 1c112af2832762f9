#include "state/LiveSession.h"

#include "documents/Document.h"
#include "documents/PinnedResult.h"
#include "live/FileOrigins.h"
#include "live/Following.h"
#include "live/HeldMaximum.h"
#include "state/Edits.h"
#include "state/Workspace.h"

#include <QPointer>

namespace fftx {

LiveSession::LiveSession(Workspace& workspace)
    : m_workspace(workspace), m_stall(std::chrono::seconds(2), [this] {
          m_isStalled = true;
          emit changed();
      }) {}

void LiveSession::openPipe(LiveOrigin origin, const SourceSettings& source) {
    QUndoStack& history = m_workspace.store().history();
    const bool isFirst = history.count() == 0 && m_isShown;
    m_pipe = std::make_shared<Heard>(Heard{std::make_shared<LiveInput>(std::move(origin)), {source}});
    m_pipe->settings.source.path = livePath;
    showPipe();
    if (isFirst)
        history.clear();
}

void LiveSession::listen(const AudioInputInfo& audio) {
    show(std::make_shared<Heard>(Heard{nullptr, {{.path = std::string(livePath)}}, audio}));
}

bool LiveSession::followFile(Index newBytes) {
    const Draft& opened = m_workspace.runner().draft();
    const Settings& settings = m_workspace.settings();
    if (m_isShown || !m_isWatched || !opened.info || opened.path != settings.source.path)
        return m_isShown;
    if (std::optional<LiveOrigin> origin = originToFollow(settings, *opened.info, newBytes))
        show(std::make_shared<Heard>(Heard{std::make_shared<LiveInput>(std::move(*origin)), settings}));
    return m_isShown;
}

void LiveSession::stopFollowing() {
    if (m_isShown && m_heard && m_heard->settings.source.path != livePath) {
        m_heard.reset();
        m_workspace.start();
    }
}

void LiveSession::show(const std::shared_ptr<Heard>& heard) {
    emit wantsToBeSeen();
    const bool isKnown = heard->hasRun;
    if (heard->audio) {
        heard->seenBefore = m_isShown && heard == m_heard ? lastSeen() : LiveState();
        heard->input = std::make_shared<LiveInput>(audioOrigin(*heard->audio));
        heard->hasRun = heard->isStopped = false;
    }
    if (m_heard && m_heard != heard && m_heard != m_pipe)
        m_heard->input->stop();
    m_heard = heard;
    m_run.reset();
    m_workspace.edit(tr("Live"), [&, own = heard->settings](Settings& settings) {
        if (isFrozen())
            settings.source = own.source;
        else if (isKnown)
            settings = {own.source, own.prepare, own.transform, settings.device, own.view};
        else if (settings.source != own.source)
            changeSource(settings, own.source);
        if (own.source.path != livePath)
            return;
        settings = withLiveDefaults(settings, settings.source.rateHz.value_or(0));
        settings.view.scale = settings.view.scale.value_or(Scale::Amplitude);
        if (!settings.source.shape.empty() && settings.view.plots.empty())
            settings.view.plots = {PlotKind::Input, PlotKind::Magnitude};
    });
    m_workspace.start();
}

bool LiveSession::followSettings() {
    const Settings& settings = m_workspace.settings();
    const bool namesInput = m_heard && m_heard->settings.source.path == settings.source.path;
    m_isShown = settings.source.path == livePath || (namesInput && m_isWatched && canBeFollowed(settings));
    if (!m_isShown)
        m_lastStill = settings;
    if (m_isShown && namesInput && m_isWatched) {
        m_heard->settings = settings;
        if (!m_run)
            startRun();
        m_run->choose(settings, m_averaging);
    } else {
        m_run.reset();
        m_lane.stop();
        m_workspace.notices().clear(Topic::Live);
        if (!namesInput) {
            m_state = {};
            m_draft = {};
            if (m_heard)
                m_heard->seenBefore = {};
        }
        if (m_heard && m_heard->audio)
            stop();
        else if (m_heard && m_heard != m_pipe && !isFrozen())
            m_heard.reset();
    }
    emit changed();
    return m_isShown;
}

void LiveSession::startRun() {
    m_lane.stop();
    m_state = {};
    m_isStalled = false;
    m_stall.start();
    m_draft = {.path = m_heard->settings.source.path};
    m_workspace.notices().clear(Topic::Live);
    const bool isFirst = !std::exchange(m_heard->hasRun, true) && m_heard->settings.source.path == livePath;
    m_run = std::make_shared<LiveRun>(m_heard->input,
                                      isFirst ? LiveAnalysis::Start::WithOldest : LiveAnalysis::Start::WithLatest);
    m_run->choose(m_workspace.settings(), m_averaging);
    m_lane.start(
        [this, run = m_run](const Lane::Context& context) {
            run->runOnHost([this, deliver = context.deliver] { deliver([this] { takeState(); }); }, context.progress);
        },
        [this](const std::optional<Error>& failure) {
            if (failure)
                m_workspace.report(*failure);
        });
}

void LiveSession::takeState() {
    if (!m_run)
        return;
    const LiveState before = std::exchange(m_state, m_run->state());
    if (m_state.counts.transformed != before.counts.transformed) {
        m_isStalled = false;
        m_stall.start();
    }
    if (m_state.info && (!before.info || m_state.settings != before.settings)) {
        m_draft = {
            .path = m_draft.path, .info = m_state.info, .job = m_state.result.job, .resolved = m_state.result.resolved};
        emit draftChanged();
    }
    if (m_state.result.fold != before.result.fold
            ? m_state.result.fold != nullptr
            : !m_state.result.output.isSameView(before.result.output) && !m_state.result.output.isNull())
        emit pictureReady(m_state.result);

    const auto messageOf = [this](const LiveState& state) {
        const bool isExpected = m_heard->isStopped || m_heard->settings.source.path != livePath;
        return state.problem ? state.problem->what() : isExpected ? "" : state.ending.value_or("");
    };
    Notice notice{m_state.problem || m_heard->input->failure() ? Severity::Warning : Severity::Note,
                  QString::fromStdString(messageOf(m_state))};
    if (m_state.problem && m_state.problem->code() == ErrorCode::Crashed)
        notice.remedies.push_back({tr("Try again"), [this] { restart(); }});
    if (notice.text.isEmpty())
        m_workspace.notices().clear(Topic::Live);
    else if (messageOf(m_state) != messageOf(before))
        m_workspace.notices().post(Topic::Live, notice);
    askDevice();
    emit changed();
}

void LiveSession::askDevice() {
    if (!m_run || !m_run->wantsDevice() || std::exchange(m_isAsking, true))
        return;
    m_workspace.runner().ask(
        [run = m_run](Pipeline& worker, const Lane::Context& context) { run->runOnDevice(worker, context.progress); },
        [this](const std::optional<Error>&) {
            m_isAsking = false;
            QMetaObject::invokeMethod(this, &LiveSession::askDevice, Qt::QueuedConnection);
        });
}

void LiveSession::freeze(const std::function<void()>& then) {
    if (!m_isShown || m_isFreezing)
        return;
    const LiveState& seen = lastSeen();
    if (!seen.capture) {
        m_workspace.report(Error(ErrorCode::Usage, "There is nothing to freeze yet.", "Wait for the first picture."));
        return;
    }
    LiveCapture capture = *seen.capture;
    if (const std::optional<double>& centre = m_workspace.settings().view.centreFrequency)
        capture.format.info.fileAxes[0].centreFrequency = *centre;
    const auto source = std::make_shared<SourceSettings>();
    m_isFreezing = true;
    // It is let go of on this thread, with the other callback, also after a failure.
    const std::shared_ptr<void> freezing(nullptr, [self = QPointer(this)](void*) {
        if (self)
            self->m_isFreezing = false;
    });
    m_workspace.doFileWork([source, capture] { *source = saveCapture(capture, userDataFolder("frozen")); },
                           [this, source, freezing, then, heard = m_heard, state = seen] {
                               emit frozen(source->path);
                               if (!m_isShown || heard != m_heard)
                                   return;
                               heard->frozenPath = source->path;
                               m_workspace.edit(tr("Freeze"), [&](Settings& settings) {
                                   settings.source = *source;
                                   settings.prepare = state.settings.prepare;
                                   // Only the old name may have told it.
                                   if (const double centre = state.info->axes[0].centreFrequency;
                                       centre != 0 && state.capture->format.wave)
                                       settings.view.centreFrequency = settings.view.centreFrequency.value_or(centre);
                               });
                               if (state.result.fold)
                                   keepMaximum(state.result);
                               if (then)
                                   then();
                           });
}

void LiveSession::keepMaximum(const Result& live) {
    // That of the last freeze makes way, unless the user has cared to name it.
    Pins& pins = m_workspace.pin();
    pins.removeIf([](const PinEntry& entry) {
        return entry.pin.name.empty() && entry.outcome && entry.outcome->result.isHeldMaximum;
    });
    pins.add({.settings = withoutView(m_workspace.settings()),
              .result = std::make_shared<const PinnedResult>(PinnedResult{heldMaximumOf(live)}),
              .colour = pins.freeColour()});
}

bool LiveSession::isFrozen() const {
    return m_heard && !m_heard->frozenPath.empty() && m_heard->frozenPath == m_workspace.settings().source.path;
}

void LiveSession::stop() {
    if (!m_heard)
        return;
    m_heard->isStopped = true;
    m_heard->input->stop();
    emit changed();
}

void LiveSession::setAveraging(double seconds) {
    m_averaging = seconds;
    followSettings();
}

void LiveSession::restart() {
    if (m_run)
        m_run->restart();
}

void LiveSession::setWatched(bool isWatched) {
    m_isWatched = isWatched;
    if (m_isShown)
        m_workspace.start();
}

} // namespace fftx
