#include "state/Scheduler.h"

namespace fftx {
namespace {

/// How long the settings must stay as they are before anything is measured.
constexpr std::chrono::milliseconds restBeforeMeasuring{200};

/// How long obsolete work may go on. Stopping it can cost the worker, and with it every compiled plan.
constexpr std::chrono::seconds patienceWithObsoleteWork{1};

} // namespace

Scheduler::Station::Station(WorkerLane::PipelineFactory factory)
    : patience(patienceWithObsoleteWork,
               [this] {
                   if (isObsolete && isObsolete())
                       lane.stop();
               }),
      lane(std::move(factory)) {}

Scheduler::Scheduler(WorkerLane::PipelineFactory makeWorker)
    : m_rest(restBeforeMeasuring, [this] { advance(); }), m_here(makeLocalPipeline), m_worker(std::move(makeWorker)) {
    // A lane also signals after each task, which is what moves the work along.
    for (const Station* station : {&m_here, &m_worker})
        connect(&station->lane, &Lane::activityChanged, this, qOverload<>(&Scheduler::advance));
    addClient(this, Place::Worker, Urgency::Question, [this]() -> std::optional<Task> {
        if (m_questions.empty() || m_here.lane.isBusy())
            return {};
        Task task = std::move(m_questions.front());
        m_questions.pop_front();
        return task;
    });
}

void Scheduler::addClient(QObject* owner, Place place, Urgency urgency, Client next) {
    (place == Place::Here ? m_here : m_worker).clients.push_back({owner, urgency, std::move(next)});
}

void Scheduler::ask(Task task) {
    m_questions.push_back(std::move(task));
    advance();
}

void Scheduler::cancel() {
    emit cancelled();
    m_here.lane.stop();
    m_worker.lane.stop();
    for (const Task& task : std::exchange(m_questions, {}))
        task.done(Error(ErrorCode::Cancelled, "Cancelled."));
    advance();
}

void Scheduler::stopOwnTaskHere(const QObject* owner) {
    if (m_here.clients.back().owner == owner)
        m_here.lane.stop();
}

void Scheduler::disturb() {
    m_wasDisturbed = true;
    m_rest.start();
    advance();
}

std::shared_ptr<void> Scheduler::holdMeasurements() {
    ++m_holds;
    return {this, [scheduler = QPointer(this)](void*) {
                if (scheduler && --scheduler->m_holds == 0)
                    scheduler->m_rest.start();
            }};
}

void Scheduler::advance() {
    advance(m_worker);
    advance(m_here);
    emit advanced();
}

void Scheduler::advance(Station& station) {
    if (station.isObsolete) {
        if (station.isObsolete() && !station.patience.isActive())
            station.patience.start();
        return;
    }
    station.patience.stop();
    for (const Urgency urgency : {Urgency::Picture, Urgency::Question, Urgency::Measurement}) {
        const bool isMeasurement = urgency == Urgency::Measurement;
        if (isMeasurement && (m_here.lane.isBusy() || !isAtRest() || m_holds > 0))
            return;
        for (auto client = station.clients.begin(); client != station.clients.end(); ++client) {
            std::optional<Task> task = client->owner && client->urgency == urgency ? client->next() : std::nullopt;
            if (!task)
                continue;
            station.clients.splice(station.clients.end(), station.clients, client);
            m_wasDisturbed = m_wasDisturbed && &station != &m_worker;
            station.isObsolete = [=, this, owner = client->owner, own = std::move(task->isObsolete)] {
                return !owner || (isMeasurement && m_wasDisturbed) || (own && own());
            };
            station.lane.startOnWorker(
                std::move(task->work),
                [&station, owner = client->owner, done = std::move(task->done)](const std::optional<Error>& failure) {
                    if (owner)
                        done(failure);
                    station.isObsolete = nullptr;
                });
            return;
        }
    }
}

} // namespace fftx
