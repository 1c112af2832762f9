// The half of JobRunner that drives the worker.
#include "state/JobRunner.h"

#include <QElapsedTimer>

namespace fftx {

void JobRunner::advanceDevice() {
    if (m_device.isBusy()) {
        if (deviceWorkIsObsolete() && !m_patience.isActive())
            m_patience.start();
        return;
    }
    m_patience.stop();

    // A run that the screen is waiting for gets its frames out first; otherwise a steady drag would show nothing.
    const bool owesFrames = m_active && m_active->step == Step::Frames && m_active->id > m_lastAbandoned;
    if (m_waiting && !owesFrames) {
        if (!m_active || !needSamePlan(m_active->result, m_waiting->result))
            m_deviceMs.reset();
        m_active = std::exchange(m_waiting, std::nullopt);
    }

    const bool hasStep = m_active && m_active->id > m_lastAbandoned && m_active->step != Step::Finished;
    const bool isQuiet = !m_local.isBusy() && !m_rest.isActive() && m_holds == 0;
    const bool owesPicture = hasStep && m_active->step < Step::Tune;
    if (!m_inventory && m_lastAbandoned != m_newest) {
        startInventory();
    } else if (!owesPicture && !m_questions.empty() && !m_local.isBusy()) {
        m_deviceUse = DeviceUse::Question;
        auto [work, done] = std::move(m_questions.front());
        m_questions.pop_front();
        m_device.startOnWorker(std::move(work), std::move(done));
    } else if (owesPicture || (hasStep && isQuiet && m_active->id == m_newest)) {
        startStep();
    }
}

bool JobRunner::deviceWorkIsObsolete() const {
    if (!m_waiting || m_deviceUse == DeviceUse::Listing)
        return false;
    return m_deviceUse == DeviceUse::Question || m_active->step >= Step::Tune ||
           !needSamePlan(m_active->result, m_waiting->result);
}

void JobRunner::stopObsoleteWork() {
    if (deviceWorkIsObsolete())
        m_device.stop();
}

void JobRunner::startInventory() {
    m_deviceUse = DeviceUse::Listing;
    const auto found = std::make_shared<Inventory>();
    m_device.startOnWorker(
        [found](Pipeline& worker, const Lane::Context& context) { *found = worker.inventory(context.progress); },
        [this, found](const std::optional<Error>& failure) {
            if (failure && failure->code() == ErrorCode::Cancelled)
                return;
            if (failure)
                found->advice = std::string("The devices could not be listed. ") + failure->what();
            m_inventory = *found;
            emit inventoryChanged();
        });
}

void JobRunner::startStep() {
    m_deviceUse = DeviceUse::Step;
    m_device.startOnWorker(m_active->step < Step::Tune ? pictureWork() : measuringWork(),
                           [this](const std::optional<Error>& failure) { onStepEnded(failure); });
}

// In the two functions below, `this` is used only inside what is delivered to the GUI thread. m_active stays the same
// request for as long as its step runs.
WorkerLane::WorkerWork JobRunner::pictureWork() {
    const Job job = m_active->result.job;
    switch (m_active->step) {
    case Step::Preview:
        return [this, request = *m_active](Pipeline& worker, const Lane::Context& context) mutable {
            Job onFftw = request.result.job;
            onFftw.device.backend = Backend::Fftw;
            request.route = worker.run(onFftw, context.progress);
            request.result.input = worker.fetch(onFftw, Stage::Input, context.progress);
            request.result.output = worker.fetch(onFftw, Stage::Output, context.progress);
            context.deliver([this, request] { present(request, true); });
        };
    case Step::Run:
        return [this, job](Pipeline& worker, const Lane::Context& context) {
            context.deliver([this, route = worker.describe(job, context.progress)] {
                if (m_active->id != m_newest)
                    return;
                m_draft.route = route;
                emit draftChanged();
                emit statusChanged();
            });
            QElapsedTimer clock;
            clock.start();
            const RouteReport route = worker.run(job, context.progress);
            const double milliseconds = static_cast<double>(clock.nsecsElapsed()) / 1e6;
            // The device settles a precision that the user left open.
            const ResolvedJob resolved = resolveJob(job, route.precision != Precision::Single);
            context.deliver([this, route, resolved, milliseconds] {
                m_active->result = {m_active->result.job, resolved};
                onRun(route, milliseconds);
            });
        };
    case Step::Frames:
        return [this, job, wanted = m_listFrames ? m_listFrames() : std::vector<StageRequest>()](
                   Pipeline& worker, const Lane::Context& context) {
            for (const StageRequest& one : wanted) {
                if (one.stage == Stage::Difference)
                    continue;
                context.deliver([this, one, frame = worker.frame(job, one.stage, one.request, context.progress)] {
                    if (m_outcome.request == m_active->id)
                        emit frameReady(one, frame);
                });
            }
        };
    default:
        return [this, job](Pipeline& worker, const Lane::Context& context) {
            const Array input = worker.fetch(job, Stage::Input, context.progress);
            const Array output = worker.fetch(job, Stage::Output, context.progress);
            context.deliver([this, input, output] {
                m_active->result.input = input;
                m_active->result.output = output;
                present(*m_active, false);
            });
        };
    }
}

WorkerLane::WorkerWork JobRunner::measuringWork() {
    return [this, job = m_active->result.job, step = m_active->step](Pipeline& worker, const Lane::Context& context) {
        // A timing that overlapped newer work is worthless, so only the newest request's measurements count.
        const auto record = [&](auto member, const auto& report) {
            context.deliver([this, member, report] {
                if (m_active->id == m_newest && isCurrent())
                    m_outcome.*member = report;
            });
        };
        if (step == Step::Tune) {
            worker.tune(job, context.progress);
        } else if (step == Step::Check) {
            record(&Outcome::error, worker.check(job, context.progress));
        } else if (step == Step::Time) {
            record(&Outcome::timing, worker.time(job, context.progress));
        } else if (step == Step::TimeFftw) {
            record(&Outcome::fftwTiming, worker.timeFftw(job, context.progress));
        } else {
            context.deliver([this, difference = worker.fetch(job, Stage::Difference, context.progress)] {
                if (m_outcome.request != m_active->id)
                    return;
                m_outcome.result.difference = difference;
                if (m_outcome.route)
                    m_outcome.result.differing = m_outcome.route->backend;
                emit resultChanged();
            });
        }
    };
}

void JobRunner::onRun(const RouteReport& route, double milliseconds) {
    m_active->route = route;
    m_deviceMs = milliseconds;
    if (m_active->id == m_newest) {
        m_draft.route = route;
        m_draft.resolved = m_active->result.resolved;
        emit draftChanged();
    }
    if (m_active->skipsPreview)
        m_active->skipsPreview = present(*m_active, false);
}

JobRunner::Step JobRunner::stepAfter(const Request& request) const {
    switch (request.step) {
    case Step::Run: return request.skipsPreview ? Step::Frames : Step::Fetch;
    case Step::Fetch:
        return request.route && request.route->awaitsTuning && !request.isTuned ? Step::Tune : Step::Check;
    case Step::Tune: return Step::Run;
    case Step::Time: return request.result.job.device.backend == Backend::Fftw ? Step::Finished : Step::TimeFftw;
    default: return static_cast<Step>(static_cast<int>(request.step) + 1);
    }
}

void JobRunner::onStepEnded(const std::optional<Error>& failure) {
    Request& request = *m_active;
    if (request.step == Step::Tune) {
        request.isTuned = true;
        request.skipsPreview = false;
    }
    const bool workerMayBeGone =
        failure && (failure->code() == ErrorCode::Crashed || failure->code() == ErrorCode::Cancelled);
    if (!failure || (request.step >= Step::Tune && !workerMayBeGone)) {
        if (failure && m_outcome.request == request.id)
            addWarnings({std::string("A measurement was left out. ") + failure->what()});
        request.step = stepAfter(request);
        return;
    }

    m_deviceMs.reset();
    request.step = Step::Finished;
    fail(request.id, *failure);
    // The plots must not be left without arrays behind them.
    const bool hasNoPicture = request.skipsPreview && request.result.output.isNull();
    if (hasNoPicture && request.id == m_newest && request.id > m_lastAbandoned &&
        request.result.resolved.spec.code.empty())
        startPreview(request, false);
}

} // namespace fftx
