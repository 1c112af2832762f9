#include "state/PinComputer.h"

#include "documents/PinnedResult.h"
#include "pipeline/ComputedResult.h"
#include "pipeline/Measuring.h"
#include "pipeline/Overview.h"
#include "state/Pins.h"

namespace fftx {
namespace {

void computePinned(DraftReader& reader, bool mustReread, const Inventory& inventory, Pipeline& pipeline, Outcome& made,
                   const Progress& progress) {
    Draft draft;
    reader.read(made.settings, mustReread, draft, progress);
    const ComputedResult computed =
        draft.recording
            ? foldRecording(pipeline, draft.recording->result, untimedDevice(made.settings.device, inventory), {},
                            progress)
            : computeResult(pipeline, draft.job.value(),
                            draft.resolved.value().spec.direction == Direction::Inverse ? std::vector{PlotKind::Input}
                                                                                        : std::vector<PlotKind>(),
                            progress);
    made.result = computed.result;
    made.route = computed.route;
    made.warnings = computed.result.job.data.warnings;
}

} // namespace

PinComputer::PinComputer(Pins& pins, JobRunner& runner) : m_pins(pins), m_runner(runner) {
    using enum Scheduler::Place;
    Scheduler& scheduler = runner.scheduler();
    for (const Scheduler::Place place : {Here, Worker})
        scheduler.addClient(this, place, Scheduler::Urgency::Question, [this, place] { return resultTask(place); });
    scheduler.addClient(this, Worker, Scheduler::Urgency::Measurement, [this] { return timingTask(); });
    connect(&scheduler, &Scheduler::cancelled, this, &PinComputer::followCancel);
}

JobRunner::Companion PinComputer::companionOf(int id, std::function<Pin(const Settings&)> derive) {
    struct Kept {
        DraftReader reader;
        std::shared_ptr<const PinEntry> last;
    };
    return [id, derive = std::move(derive),
            kept = std::make_shared<Kept>()](const Settings& current, Pipeline& pipeline, const Progress& progress) {
        PinEntry entry{.id = id, .pin = derive(current)};
        if (kept->last && kept->last->pin == entry.pin)
            return kept->last;
        try {
            Outcome made{.settings = entry.pin.settings};
            made.settings.device = {.backend = Backend::Fftw};
            if (entry.pin.isVisible) {
                computePinned(kept->reader, false, {}, pipeline, made, progress);
                entry.outcome = std::move(made);
            }
        } catch (const Error& error) {
            if (error.code() == ErrorCode::Cancelled)
                throw;
            entry.failure = error;
        }
        return kept->last = std::make_shared<const PinEntry>(std::move(entry));
    };
}

std::optional<Settings> PinComputer::dueSettings(const PinEntry& entry) const {
    const Pin& pin = entry.pin;
    if (entry.awaitsScreen || entry.isCompanion || !pin.isVisible)
        return std::nullopt;
    if (!pin.follows)
        return pin.result || entry.failure ? std::nullopt : std::optional(pin.settings);
    Settings followed = followedBy(m_pins.shownSettings(), pin.settings.source.path);
    if ((pin.result || entry.failure) && !entry.mustReread && followed == pin.settings)
        return std::nullopt;
    return followed;
}

PinComputer::Task PinComputer::resultTask(Scheduler::Place place) {
    const Outcome& shown = m_runner.outcome();
    const RunState state = m_runner.state();
    if (m_pins.m_entries.empty() || (!m_runner.isAside() && (state == RunState::Working || !shown.exists())))
        return {};
    for (PinEntry& entry : m_pins.m_entries) {
        const std::optional<Settings> due = dueSettings(entry);
        if (!due || entry.cancelledDuring == shown.request)
            continue;
        // A file is not timed, so FFTW in this process spares it the wait for a device's compiler.
        const bool needsWorker = !entry.pin.follows || due->transform.hasCustomCode() || shown.result.fold;
        if (needsWorker != (place == Scheduler::Place::Worker))
            continue;
        const auto made = std::make_shared<Outcome>(Outcome{.settings = *due});
        if (entry.pin.follows)
            made->settings.device =
                needsWorker ? m_pins.shownSettings().device : DeviceSettings{.backend = Backend::Fftw};
        const auto reader = entry.reader ? entry.reader : std::make_shared<DraftReader>();
        // Until it is back, no task on the other lane can have it.
        entry.reader.reset();
        const bool mustReread = std::exchange(entry.mustReread, false);
        const auto compute = [=, inventory = m_runner.inventory().value_or(Inventory())](Pipeline& pipeline,
                                                                                         const Lane::Context& context) {
            computePinned(*reader, mustReread, inventory, pipeline, *made, context.progress);
        };
        const auto isWanted = [this, id = entry.id, due] {
            const PinEntry* asked = m_pins.find(id);
            return asked && asked->pin.isVisible &&
                   (!asked->pin.follows || followedBy(m_pins.shownSettings(), due->source.path) == due);
        };
        const auto done = [=, this, id = entry.id](const std::optional<Error>& failure) {
            PinEntry* asked = m_pins.find(id);
            if (!asked)
                return;
            if (asked->pin.follows && asked->pin.isVisible)
                asked->reader = reader;
            if (isWanted() && !(failure && failure->code() == ErrorCode::Cancelled))
                takeComputed(*asked, *due, *made, failure);
            else
                asked->mustReread |= mustReread && !asked->failure;
        };
        return Scheduler::Task{compute, done, [this, isWanted] {
                                   return !isWanted() || (!m_runner.isAside() && m_runner.state() == RunState::Working);
                               }};
    }
    return {};
}

void PinComputer::takeComputed(PinEntry& entry, const Settings& asked, const Outcome& made,
                               std::optional<Error> failure) {
    if (!failure)
        failure = m_pins.lackOfRoom(entry, made.result);
    entry.pin.settings = asked;
    if (failure) {
        Pins::release(entry);
        entry.failure = failure;
    } else {
        Pins::take(entry, made, !entry.pin.follows);
        // A recording is not timed.
        entry.awaitsTiming = !entry.pin.follows && !made.result.fold;
        if (!entry.pin.follows)
            entry.pin.settings = made.settings;
    }
    m_pins.publish();
}

PinComputer::Task PinComputer::timingTask() {
    const auto entry = std::ranges::find_if(m_pins.m_entries, [this](const PinEntry& candidate) {
        return candidate.awaitsTiming && candidate.cancelledDuring != m_runner.outcome().request;
    });
    if (entry == m_pins.m_entries.end() || m_runner.state() != RunState::Done)
        return {};
    const auto timed = std::make_shared<Outcome>(entry->outcome.value_or(Outcome()));
    const auto measure = [timed](Pipeline& worker, const Lane::Context& context) {
        Measurements taken;
        measureJob(worker, timed->result.job, {Measure::Tuning, Measure::Route, Measure::Timing}, taken,
                   context.progress);
        std::tie(timed->route, timed->timing) = std::tie(taken.route, taken.timing);
    };
    const auto done = [this, timed, id = entry->id](const std::optional<Error>& failure) {
        // A timing that overlapped newer work is worthless, and is taken again.
        if (m_runner.scheduler().wasDisturbed() || (failure && failure->code() == ErrorCode::Cancelled))
            return;
        m_pins.change(id, [&](PinEntry& asked) {
            asked.awaitsTiming = false;
            if (!failure)
                Pins::take(asked, *timed, true);
        });
    };
    return Scheduler::Task{measure, done};
}

void PinComputer::followCancel() {
    bool hasChanged = false;
    for (PinEntry& entry : m_pins.m_entries) {
        const std::optional<Settings> due = dueSettings(entry);
        if (!entry.pin.follows) {
            entry.cancelledDuring = m_runner.outcome().request;
        } else if (due) {
            // What it shows was made with other settings, and must not pass for like with like.
            Pins::release(entry);
            entry.pin.settings = *due;
            entry.mustReread = false;
            entry.failure = Error(ErrorCode::Cancelled, "Reading it was cancelled.");
            hasChanged = true;
        }
    }
    if (hasChanged)
        m_pins.publish();
}

} // namespace fftx
