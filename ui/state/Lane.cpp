#include "state/Lane.h"

#include <QDeadlineTimer>
#include <QThread>

#include <cmath>
#include <condition_variable>
#include <mutex>

namespace fftx {
namespace {

struct LaneThread {
    std::unique_ptr<QThread> thread;
    bool mustFinish = false;
};

/// Threads outlive their lanes. The list is never destroyed, as a QThread that still runs must not be.
std::vector<LaneThread>& laneThreads() {
    static auto* threads = new std::vector<LaneThread>;
    return *threads;
}

void forgetEndedLaneThreads() {
    std::erase_if(laneThreads(), [](const LaneThread& entry) { return entry.thread->isFinished(); });
}

std::optional<Error> attemptLaneWork(const Lane::Work& work, const Lane::Context& context) {
    try {
        context.progress.throwIfCancelled();
        work(context);
        return std::nullopt;
    } catch (const Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return Error(ErrorCode::TooLarge, "The computer ran out of memory.", "Try a slice, or single precision.");
    } catch (const std::exception& error) {
        return Error(ErrorCode::Device, std::string("Something unexpected went wrong: ") + error.what());
    }
}

} // namespace

struct Lane::Shared {
    std::mutex mutex;
    std::condition_variable wake;
    std::deque<std::function<void()>> queue;
    /// Null once the lane is destroyed.
    Lane* owner = nullptr;

    void deliver(std::function<void()> function) {
        // Qt's queue orders the two threads as well, but out of ThreadSanitizer's sight.
        static auto* const handover = new std::mutex;
        const std::scoped_lock lock(mutex, *handover);
        auto receive = [function = std::move(function)] {
            handover->lock();
            handover->unlock();
            function();
        };
        if (owner)
            QMetaObject::invokeMethod(owner, std::move(receive), Qt::QueuedConnection);
    }

    std::function<void()> next() {
        std::unique_lock lock(mutex);
        wake.wait(lock, [this] { return !queue.empty() || !owner; });
        if (queue.empty())
            return {};
        auto task = std::move(queue.front());
        queue.pop_front();
        return task;
    }
};

Lane::Lane(OnClose onClose, std::function<void()> cleanUp) : m_shared(std::make_shared<Shared>()), m_onClose(onClose) {
    m_shared->owner = this;
    forgetEndedLaneThreads();
    std::unique_ptr<QThread> thread(QThread::create([shared = m_shared, cleanUp = std::move(cleanUp)] {
        while (const auto task = shared->next())
            task();
        if (cleanUp)
            cleanUp();
    }));
    thread->start();
    laneThreads().push_back({std::move(thread), onClose == OnClose::Finish});
}

Lane::~Lane() {
    if (m_onClose == OnClose::Stop)
        stop();
    const std::lock_guard lock(m_shared->mutex);
    m_shared->owner = nullptr;
    m_shared->wake.notify_one();
}

void Lane::start(Work work, Done done) {
    m_pending.push_back({{}, std::move(done)});

    Context context;
    context.deliver = [shared = m_shared.get()](std::function<void()> function) {
        shared->deliver(std::move(function));
    };
    context.progress.stop = m_pending.back().stop.get_token();
    // A tight loop may report far more often than anyone can read.
    context.progress.listener = [this, shared = m_shared.get(), last = std::pair<std::string, long>()](
                                    const std::string& activity, double fraction) mutable {
        const std::pair report(activity, std::lround(fraction * 100));
        if (std::exchange(last, report) != report)
            shared->deliver([this, activity, fraction] { setActivity(QString::fromStdString(activity), fraction); });
    };

    const std::lock_guard lock(m_shared->mutex);
    m_shared->queue.emplace_back([this, work = std::move(work), context = std::move(context)] {
        context.deliver([this, failure = attemptLaneWork(work, context)] { finish(failure); });
    });
    m_shared->wake.notify_one();
}

void Lane::stop() {
    for (Pending& pending : m_pending)
        pending.stop.request_stop();
}

void Lane::setActivity(const QString& activity, double fraction) {
    m_activity = activity;
    m_fraction = fraction;
    emit activityChanged();
}

void Lane::finish(const std::optional<Error>& failure) {
    const Done done = std::move(m_pending.front().done);
    m_pending.pop_front();
    m_activity.clear();
    m_fraction = -1;
    if (done)
        done(failure);
    emit activityChanged();
}

bool Lane::waitForAll(std::chrono::milliseconds limit) {
    const QDeadlineTimer deadline(limit);
    for (const LaneThread& entry : laneThreads())
        entry.thread->wait(entry.mustFinish ? QDeadlineTimer(QDeadlineTimer::Forever) : deadline);
    forgetEndedLaneThreads();
    return laneThreads().empty();
}

} // namespace fftx
