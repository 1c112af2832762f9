#include "plan/Tuning.h"
#include "support/Program.h"
#include "worker/FaultFixture.h"
#include "worker/Growth.h"

#include <QDir>
#include <QProcess>

#include <csignal>
#include <fstream>
#include <sys/ioctl.h>
#include <thread>

namespace fftx {
namespace {

using WorkerCall = std::function<void(Pipeline&, const Job&, const Progress&)>;

const std::map<std::string, WorkerCall> everyWorkerCall{
    {"inventory", [](Pipeline& to, const Job&, const Progress& progress) { to.inventory(progress); }},
    {"describe", &Pipeline::describe},
    {"run", &Pipeline::run},
    {"fetch",
     [](Pipeline& to, const Job& job, const Progress& progress) { to.fetch(job, Stage::Difference, progress); }},
    {"frame",
     [](Pipeline& to, const Job& job, const Progress& progress) { to.frame(job, Stage::Output, {}, progress); }},
    {"check", &Pipeline::check},
    {"time", &Pipeline::time},
    {"timeFftw", &Pipeline::timeFftw},
    {"tune", &Pipeline::tune},
    {"kernelSource", &Pipeline::kernelSource}};

void signalWorker(std::int64_t processId, int signal) {
    ASSERT_GT(processId, 0); // Zero would mean the whole process group.
    kill(static_cast<pid_t>(processId), signal);
}

/// Zero if it has none.
std::int64_t childOf(std::int64_t parent) {
    for (const QString& name : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        QFile status("/proc/" + name + "/status");
        if (status.open(QIODevice::ReadOnly) &&
            status.readAll().contains("\nPPid:\t" + QByteArray::number(parent) + '\n'))
            return name.toLongLong();
    }
    return 0;
}

/// Whether there are bytes on its stdin that it has not read.
bool hasUnreadMessage(std::int64_t processId) {
    QFile input(QString("/proc/%1/fd/0").arg(processId));
    int unread = 0;
    return input.open(QIODevice::ReadOnly) && ioctl(input.handle(), FIONREAD, &unread) == 0 && unread > 0;
}

class WorkerFaults : public FaultFixture {
protected:
    /// Freezes an idle worker, and runs `action` on another thread once a request is waiting for it.
    static std::jthread hangNextCall(std::int64_t worker, std::function<void()> action) {
        signalWorker(worker, SIGSTOP);
        // A thread that has yet to stop could still read the request.
        for (const QString& thread : QDir(QString("/proc/%1/task").arg(worker)).entryList({"[0-9]*"}, QDir::Dirs))
            EXPECT_TRUE(
                comesTrue([&] { return stateOf(thread.toLongLong()) == 'T' || !isAlive(thread.toLongLong()); }));
        return std::jthread([worker, action = std::move(action)] {
            EXPECT_TRUE(comesTrue([&] { return hasUnreadMessage(worker); }));
            action();
        });
    }
};

TEST_F(WorkerFaults, HungInAnyCallItIsKilledByCancelAndNothingIsLost) {
    const auto worker = makeWorkerPipeline();
    Job job = impulseJob(Backend::Fftw);
    job.userData.resize(1 << 18); // More than a pipe holds, so that even sending the request cannot finish.
    const Array earlier = worker->fetch(job, Stage::Output);
    for (const auto& [name, call] : everyWorkerCall) {
        const std::int64_t hung = worker->processId();
        std::stop_source stop;
        const std::jthread user = hangNextCall(hung, [&] { stop.request_stop(); });
        const Progress progress{stop.get_token(), {}};
        EXPECT_EQ(failureOf([&, &call = call] { call(*worker, job, progress); }), ErrorCode::Cancelled) << name;
        ASSERT_NE(worker->processId(), hung) << name;
        EXPECT_TRUE(givesTheAnswer(*worker, job)) << name;
        EXPECT_FALSE(isAlive(hung)) << name;
    }
    EXPECT_TRUE(isImpulseSpectrum(earlier));
}

TEST_F(WorkerFaults, KilledInEachStageOfADeviceJobItCostsAtMostOneError) {
    const auto worker = makeWorkerPipeline();
    const Job job = impulseJob(untunedCandidate().backend);
    for (const std::string stage : {"Compiling", "Transforming", "Computing the reference", "Timing", "Timing FFTW"}) {
        bool hasKilled = false;
        const Progress killer{{}, [&](const std::string& activity, double) {
                                  if (activity.starts_with(stage) && !std::exchange(hasKilled, true))
                                      signalWorker(worker->processId(), SIGKILL);
                              }};
        for (const char* name : {"run", "check", "time", "timeFftw"}) {
            if (hasKilled)
                break;
            // The answer to a quick stage may be on its way already.
            if (const auto failure = failureOf([&] { everyWorkerCall.at(name)(*worker, job, killer); })) {
                EXPECT_EQ(failure, ErrorCode::Crashed) << stage;
            }
        }
        EXPECT_TRUE(hasKilled) << stage;
        const std::int64_t killed = worker->processId();
        ASSERT_TRUE(comesTrue([&] { return !isAlive(killed); }));
        failureOf([&] { worker->describe(job); }); // Its other threads may take a moment longer to end.
    }
    EXPECT_TRUE(givesTheAnswer(*worker, job));
}

TEST_F(WorkerFaults, KilledWhileItReadsARequestItIsReportedAsACrash) {
    const auto worker = makeWorkerPipeline();
    Job job = impulseJob(Backend::Fftw);
    job.userData.resize(1 << 18);
    worker->describe(job);
    const std::int64_t victim = worker->processId();
    const std::jthread killer = hangNextCall(victim, [&] { signalWorker(victim, SIGKILL); });
    EXPECT_EQ(failureOf([&] { worker->run(job); }), ErrorCode::Crashed);
    EXPECT_TRUE(givesTheAnswer(*worker, job));
}

TEST_F(WorkerFaults, ACallThatIsLeftEarlyDoesNotConfuseTheNext) {
    const auto worker = makeWorkerPipeline();
    const Progress thrower{{}, [](const std::string&, double) { throw std::runtime_error("The listener failed."); }};
    EXPECT_THROW(worker->run(impulseJob(Backend::Fftw, 8), thrower), std::runtime_error);
    EXPECT_TRUE(givesTheAnswer(*worker, impulseJob(Backend::Fftw)));
}

TEST_F(WorkerFaults, AWorkerThatCannotStartIsAnError) {
    EXPECT_EQ(failureOf([&] { makeWorkerPipeline(pathOf("missing"))->inventory(); }), ErrorCode::Crashed);
    EXPECT_EQ(failureOf([&] { makeWorkerPipeline("/bin/false")->inventory(); }), ErrorCode::Crashed);
}

TEST_F(WorkerFaults, AProgramThatIsEndedMidJobLeavesNothingBehind) {
    QDir(m_folder.path()).mkdir("tmp");
    setVariable("TMPDIR", pathOf("tmp"));
    for (const auto& [signal, isWorkerStuck] : {std::pair(SIGKILL, false), {SIGKILL, true}, {SIGTERM, false}}) {
        QProcess program;
        program.start(QString::fromStdString(programPath()),
                      {"transform", "--generate", "noise", "--shape", "3000x3000", "--backend", "fftw", "--device",
                       "cpu", "--pre", "for (volatile int spin = 1; spin;) {}", "-o",
                       m_folder.filePath("tmp/out.npy")});
        ASSERT_TRUE(program.waitForStarted());
        std::int64_t worker = 0;
        ASSERT_TRUE(comesTrue([&] {
            std::string maps;
            worker = childOf(program.processId());
            std::getline(std::ifstream("/proc/" + std::to_string(worker) + "/maps"), maps, '\0');
            return maps.find("memfd:fft-explorer") != std::string::npos;
        })) << "The data should be in memory that has no name, and so ends with its last user.";
        if (isWorkerStuck)
            signalWorker(worker, SIGSTOP);
        signalWorker(program.processId(), signal);
        ASSERT_TRUE(program.waitForFinished());
        EXPECT_TRUE(comesTrue([&] { return !isAlive(worker); }));
        EXPECT_THAT(QDir(m_folder.filePath("tmp")).entryList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot),
                    testing::IsEmpty());
    }
}

TEST_F(WorkerFaults, AGrownWorkerIsReplacedOnlyWhenTheTransformChanges) {
    const auto worker = makeWorkerPipeline({}, {.transforms = 2, .growthBytes = -1e12});
    EXPECT_TRUE(givesTheAnswer(*worker, impulseJob(Backend::Fftw, 1)));
    const std::int64_t first = worker->processId();
    Job job = impulseJob(Backend::Fftw, 2);
    EXPECT_TRUE(givesTheAnswer(*worker, job));
    job.prepare.window.kind = WindowKind::Hann;
    EXPECT_TRUE(worker->check(job).pass);
    EXPECT_EQ(worker->processId(), first);
    EXPECT_TRUE(givesTheAnswer(*worker, impulseJob(Backend::Fftw, 3)));
    EXPECT_NE(worker->processId(), first);
    EXPECT_FALSE(isAlive(first));
}

TEST_F(WorkerFaults, GrowthIsWhatTheDataDoesNotExplain) {
    constexpr double mebibyte = 1 << 20;
    Growth growth({.transforms = 2, .growthBytes = 10 * mebibyte});
    const auto isDue = [&](Index rows, double resident) {
        return growth.isDueBefore(impulseJob(Backend::ClFft, rows), [&] { return resident * mebibyte; });
    };
    EXPECT_FALSE(isDue(1, 0));
    EXPECT_FALSE(isDue(2, 500)); // The drivers.
    EXPECT_FALSE(isDue(1 << 16, 505));
    EXPECT_FALSE(isDue(3, 600)); // The million values of the job before.
    EXPECT_FALSE(isDue(3, 900)); // The same transform.
    EXPECT_TRUE(isDue(4, 511));
}

} // namespace
} // namespace fftx
