#include "documents/Lesson.h"
#include "documents/PinnedResult.h"
#include "documents/Project.h"
#include "fold/FoldCases.h"
#include "formats/Load.h"
#include "formats/Save.h"
#include "pipeline/ComputedResult.h"
#include "pipeline/FoldCalls.h"
#include "settings/SettingFields.h"
#include "support/Program.h"
#include "worker/FaultFixture.h"
#include "worker/Message.h"
#include "worker/SshServer.h"

#include <csignal>
#include <filesystem>
#include <fstream>

namespace fftx {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

class RemoteFixture : public FaultFixture {
protected:
    static Job onHost(Job job) {
        job.device.remote = SshServer::host;
        return job;
    }
    std::string writeScript(const std::string& name, const std::string& lines) const {
        writeFile(name, "#!/bin/sh\n" + lines + "\n");
        std::filesystem::permissions(pathOf(name), std::filesystem::perms::owner_all);
        return pathOf(name);
    }
    std::string textOf(const std::string& name) const {
        std::ifstream file(pathOf(name), std::ios::binary);
        return {std::istreambuf_iterator<char>(file), {}};
    }
    static std::string problemOf(const std::function<void()>& action) {
        try {
            action();
        } catch (const Error& error) {
            return error.what();
        }
        return "none";
    }
    static RemoteTraffic trafficOf(const std::function<void()>& action) {
        const RemoteTraffic before = remoteTraffic();
        action();
        return {remoteTraffic().roundTrips - before.roundTrips, remoteTraffic().bytes - before.bytes};
    }
};

class RealSsh : public RemoteFixture {
protected:
    RealSsh() {
        setVariable("FFT_EXPLORER_SSH", m_server.client());
        setVariable("SSH_ASKPASS_REQUIRE", "never");
    }
    static nlohmann::json reportOf(std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {"--remote", SshServer::host, "--json"});
        const ProgramResult result = runProgram(arguments);
        EXPECT_EQ(result.status, 0) << result.err;
        return result.json();
    }

    SshServer m_server;
};

TEST_F(RealSsh, EveryCommandRunsThereAndSaysSo) {
    const auto isThere = EndsWith(" on gpu-box");
    saveNpy(pathOf("in.npy"), impulseJob(Backend::Fftw).data.values);
    const nlohmann::json transform =
        reportOf({"transform", pathOf("in.npy"), "--axes=1", "--backend=fftw", "--no-check", "-o", pathOf("out.npy")});
    EXPECT_THAT(transform["device"].get<std::string>(), isThere);
    EXPECT_TRUE(isImpulseSpectrum(Loader().load({.source = {.path = pathOf("out.npy")}}).data.values));

    const nlohmann::json devices = reportOf({"devices"});
    EXPECT_EQ(devices["host"], "gpu-box");
    EXPECT_THAT(devices["devices"].at(0)["name"].get<std::string>(), isThere);
    const nlohmann::json spectrum = reportOf({"spectrum", "--generate=tone:frequency=8", "--shape=64"});
    EXPECT_THAT(spectrum["device"].get<std::string>(), isThere);
    EXPECT_NEAR(spectrum["peaks"].at(0)["frequency"].get<double>(), 0.125, 1e-6);
    EXPECT_THAT(reportOf({"filter", pathOf("in.npy"), "--lowpass=0.1", "--backend=fftw"})["device"].get<std::string>(),
                isThere);
    EXPECT_THAT(
        reportOf({"plot", "--generate=disc", "--shape=32x32", "--backend=fftw", "-o", pathOf("a.png")})["device"]
            .get<std::string>(),
        isThere);
    EXPECT_THAT(textOf("a.png"), Not(HasSubstr("gpu-box")));

    const nlohmann::json bench = reportOf({"bench", "accuracy", "--lengths=16", "--backend=fftw"});
    EXPECT_EQ(bench["hardware"]["host"], "gpu-box");
    EXPECT_EQ(bench["rows"].at(0)["status"], "ok");
    EXPECT_EQ(bench["rows"].at(0)["settings"]["remote"], "gpu-box");
}

TEST_F(RealSsh, DataGoesUpOnceAndALostLinkCostsOneError) {
    const auto worker = makeWorkerPipeline();
    const Job first = onHost(impulseJob(Backend::Fftw, 4096));
    Job second = onHost(impulseJob(Backend::Fftw, 8192));
    const Index dataBytes = 8 * (first.data.values.size() + second.data.values.size());
    const RemoteTraffic traffic = trafficOf([&] {
        for (const WindowKind window : {WindowKind::None, WindowKind::Hann, WindowKind::None}) {
            second.prepare.window.kind = window;
            worker->run(first);
            worker->run(second);
            worker->run(impulseJob(Backend::Fftw, 2)); // On this computer.
        }
    });
    EXPECT_EQ(traffic.roundTrips, 6);
    EXPECT_GT(traffic.bytes, dataBytes);
    EXPECT_LT(traffic.bytes, dataBytes + 20'000);

    const Array earlier = worker->fetch(first, Stage::Output);
    const Progress cutter{{}, [&](const std::string&, double) {
                              if (const std::int64_t ssh = worker->processId(); ssh > 0)
                                  kill(static_cast<pid_t>(ssh), SIGKILL);
                          }};
    // Its answer is far more than a pipe holds, so it cannot have arrived.
    EXPECT_THAT(problemOf([&] { worker->fetch(second, Stage::Output, cutter); }),
                HasSubstr("The link to gpu-box was lost"));
    EXPECT_TRUE(isImpulseSpectrum(earlier, 4096));
    EXPECT_TRUE(givesTheAnswer(*worker, second));

    const std::int64_t ssh = worker->processId();
    worker->disconnect(SshServer::host);
    EXPECT_FALSE(isAlive(ssh));
}

TEST_F(RealSsh, ALongFileIsReadHereAndCrossesAsIntegers) {
    const Array values = Array::uninitialized(DType::Int16, {200'000});
    for (Index n = 0; n < values.size(); ++n)
        values.data<std::int16_t>()[n] = static_cast<std::int16_t>(n * n % 2001);
    saveNpy(pathOf("in.npy"), values);
    const SettingTexts texts{{"file", pathOf("in.npy")}, {"segment", "64"}, {"backend", "fftw"}};
    const Job job = onHost(Loader().streamedJob(settingsFromTexts(texts)).value());
    std::filesystem::remove(pathOf("in.npy"));
    FoldAnswer answer;
    const RemoteTraffic traffic = trafficOf([&] { answer = makeWorkerPipeline()->fold(job, {.columns = 4}); });
    EXPECT_THAT(answer.route.device, EndsWith(" on gpu-box"));
    EXPECT_LT(traffic.bytes, 3 * values.size());
    EXPECT_TRUE(foldsAgree(*answer.fold, *foldedResultOf(jobOver(values, texts), {.columns = 4}).fold, 1e-6));
}

TEST_F(RealSsh, AFailedLoginSaysWhyAndAskpassIsHeeded) {
    const auto problemAt = [](const std::string& host, const std::string& program = {}) {
        return problemOf([&] { makeWorkerPipeline()->inventoryOf({.remote = host, .remoteProgram = program}); });
    };
    EXPECT_THAT(problemAt(SshServer::hostForWrongKey), AllOf(HasSubstr("log in to wrong-key"), HasSubstr("denied")));
    EXPECT_THAT(problemAt(SshServer::unknownHost), HasSubstr("Host key verification failed"));
    EXPECT_THAT(problemAt(SshServer::hostForLockedKey), HasSubstr("SSH_ASKPASS"));
    EXPECT_THAT(problemAt(SshServer::host, pathOf("missing")),
                AllOf(HasSubstr("missing could not be run on gpu-box"), HasSubstr("--remote-program")));
    EXPECT_THAT(problemAt(SshServer::host, writeScript("old", "echo 'Unknown option' >&2; exit 2")),
                AllOf(HasSubstr("another version"), HasSubstr("Unknown option")));

    setVariable("SSH_ASKPASS", writeScript("askpass", "echo sesame"));
    setVariable("SSH_ASKPASS_REQUIRE", "force");
    EXPECT_EQ(problemAt(SshServer::hostForLockedKey), "none");
}

/// FFT_EXPLORER_SSH is a script, which notes its arguments and reaches no network.
class MockSsh : public RemoteFixture {
protected:
    MockSsh() { mock("for last; do :; done; tee -a up | PATH='" + programFolder() + "':$PATH sh -c \"$last\""); }

    static std::string programFolder() { return std::filesystem::path(programPath()).parent_path(); }
    void mock(const std::string& lines) {
        setVariable("FFT_EXPLORER_SSH",
                    writeScript("ssh", "cd \"${0%/*}\"; printf '%s\\n' \"$@\" >> arguments\n" + lines));
    }
    /// For a host that writes these bytes and then waits.
    std::string problemWithReply(const std::string& bytes) {
        writeFile("reply", bytes);
        mock("cat reply; exec cat 3>&1 > /dev/null");
        return problemOf([] { makeWorkerPipeline()->run(onHost(impulseJob(Backend::Fftw, 1))); });
    }
    static std::string greetingAnd(const Shape& numbers) {
        return std::string(greetingMark) + ownBuild() + "\n" +
               std::string(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Index));
    }
};

TEST_F(MockSsh, TheHostIsOneArgumentAndThePathOneWord) {
    for (const char* host : {"-oProxyCommand=touch made", "a b", "a;touch made", "$(touch made)", "`id`", "a\nb",
                             "me@-v", "ssh://-v", "ssh://", "a'b", "%d"}) {
        EXPECT_EQ(runProgram({"devices", std::string("--remote=") + host}).status, 2) << host;
        EXPECT_EQ(failureOf([&] { makeWorkerPipeline()->inventoryOf({.remote = host}); }), ErrorCode::Usage) << host;
    }
    EXPECT_EQ(runProgram({"devices", "--remote-program=/bin/true"}).status, 2);
    EXPECT_EQ(textOf("arguments"), "");

    Job job = impulseJob(Backend::Fftw, 2);
    job.device.remote = "ssh://ada@[::1]:2222";
    job.device.remoteProgram = pathOf("it's a \\ $(touch made) `touch made`!; touch made");
    std::filesystem::create_symlink(programPath(), job.device.remoteProgram);
    EXPECT_TRUE(givesTheAnswer(*makeWorkerPipeline(), job));
    EXPECT_THAT(textOf("arguments"), HasSubstr("\n--\nssh://ada@[::1]:2222\n'/"));
    EXPECT_FALSE(std::filesystem::exists(pathOf("made")));
}

TEST_F(MockSsh, AnotherBuildAndImpossibleRepliesAreRefused) {
    EXPECT_THAT(problemWithReply("Hello\nfft-explorer worker: 9.9.9 (protocol 7, build abc)\n"),
                AllOf(HasSubstr("on gpu-box is version 9.9.9"), HasSubstr(ownBuild())));
    EXPECT_THAT(problemWithReply(std::string(2 << 20, 'x')), HasSubstr("No worker answered"));
    for (const Shape& numbers : {Shape{Index{1} << 40}, {-1}, {1, Index{1} << 40}, {1, -8}, {2, 8, -1}, {1, 8, 77}})
        EXPECT_THAT(problemWithReply(greetingAnd(numbers)), HasSubstr("on gpu-box sent a reply that cannot be used"));
    EXPECT_THAT(problemWithReply(greetingAnd({2, 8, Index{1} << 62})), HasSubstr("of memory"));

    setVariable("FFT_EXPLORER_SSH", pathOf("missing"));
    EXPECT_THAT(runProgram({"devices", "--remote=gpu-box"}).err, HasSubstr("Install OpenSSH"));
}

TEST_F(MockSsh, ACrashThereIsNotALostLink) {
    writeFile("reply", greetingAnd({}));
    const std::string program = writeScript("crashing", "cat reply; kill -KILL $$");
    mock("for last; do :; done; exec sh -c \"$last\"");
    EXPECT_THAT(problemOf([&] { makeWorkerPipeline()->inventoryOf({.remote = "gpu-box", .remoteProgram = program}); }),
                HasSubstr("on gpu-box stopped unexpectedly"));
}

TEST_F(MockSsh, GeneratedDataIsMadeThere) {
    const Job job = Loader().job(settingsFromTexts(
        {{"generate", "noise:seed=4"}, {"shape", "300x400"}, {"backend", "fftw"}, {"remote", "gpu-box"}}));
    const auto worker = makeWorkerPipeline();
    for (const Slice& rows : {Slice{}, Slice{250, 10, -2}}) {
        Job part = job;
        part.data.values = job.data.values.sliced({rows});
        const Array there = worker->fetch(part, Stage::Input);
        for (const Shape& position : {Shape{0, 0}, {17, 399}, {119, 5}})
            EXPECT_EQ(there.value(position), part.data.values.value(position));
    }
    for (const std::vector<std::string>& command :
         {std::vector<std::string>{"selftest", "--cases=2"},
          {"bench", "volumes", "--lengths=16", "--batches=2", "--only=c2r single"}}) {
        std::vector<std::string> arguments = command;
        arguments.insert(arguments.end(), {"--backend=fftw", "--remote=gpu-box"});
        const std::size_t before = textOf("up").size();
        const ProgramResult result = runProgram(arguments);
        EXPECT_EQ(result.status, 0) << result.err;
        EXPECT_GT(textOf("up").size(), before);
    }
    EXPECT_LT(textOf("up").size(), 20'000U); // The half spectrum of the benchmark alone has 18,432 bytes.
}

TEST_F(MockSsh, ALargeFrameComesSmallWithItsPeakAndTheCursorsComesExact) {
    constexpr Index side = 1100;
    const Array values = Array::uninitialized(DType::Float32, {side, side});
    for (Index i = 0; i < values.size(); ++i)
        values.data<float>()[i] = 1 + 0.5F * std::sin(static_cast<float>(i));
    values.at<float>({700, 3}) = 12345.678F;
    values.at<float>({5, 6}) = NAN;
    const Job job = onHost({.data = plainDataset(values), .device = {.backend = Backend::Fftw}});
    const auto worker = makeWorkerPipeline();
    worker->run(job);

    FrameRequest request{{{{side}, {side}}, 1, 0}, Quantity::Magnitude, {0, side}, {0, side}, side, side};
    Frame frame;
    const RemoteTraffic traffic = trafficOf([&] { frame = worker->frame(job, Stage::Input, request); });
    EXPECT_EQ(traffic.roundTrips, 1);
    EXPECT_LT(traffic.bytes, 2 << 20);
    EXPECT_EQ(frame.values.at<float>({700, 3}), 12345.678F);
    EXPECT_TRUE(std::isnan(frame.values.at<float>({5, 6})));
    for (Index x = 4; x < side; ++x)
        ASSERT_NEAR(frame.values.at<float>({700, x}), values.at<float>({700, x}), 0.004);

    request.x = request.y = {10, 60};
    EXPECT_EQ(worker->frame(job, Stage::Input, request).values.at<float>({7, 9}), values.at<float>({17, 19}));
}

TEST_F(MockSsh, CancellingKeepsTheLinkAndTheData) {
    const auto worker = makeWorkerPipeline();
    const Job job = onHost(impulseJob(Backend::Fftw, 8192));
    std::stop_source stop;
    const Progress cancelling{stop.get_token(), [&](const std::string& activity, double) {
                                  if (!activity.starts_with("Connecting"))
                                      stop.request_stop();
                              }};
    EXPECT_EQ(failureOf([&] { worker->fetch(job, Stage::Input, cancelling); }), ErrorCode::Cancelled);
    const std::int64_t ssh = worker->processId();
    EXPECT_TRUE(givesTheAnswer(*worker, job));
    EXPECT_EQ(worker->processId(), ssh);
    EXPECT_LT(std::ssize(textOf("up")), 8 * job.data.values.size() + 5000);
}

TEST_F(MockSsh, ASweepStopsWhenTheHostIsGone) {
    // The link carries the greeting and the inventory, but no transform.
    mock("for last; do :; done; dd bs=1 count=400 2>/dev/null | PATH='" + programFolder() + "':$PATH sh -c \"$last\"");
    const ProgramResult result = runProgram({"selftest", "--backend=fftw", "--remote=gpu-box"});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("The link to gpu-box was lost"));
}

TEST_F(MockSsh, NoDocumentNamesAHostOrConnectsToOne) {
    const Settings settings = settingsFromTexts({{"generate", "tone"},
                                                 {"shape", "64"},
                                                 {"backend", "fftw"},
                                                 {"device", "3"},
                                                 {"remote", "gpu-box"},
                                                 {"remote-program", "/opt/gpu-box/program"}});
    const Job job = Loader().job(settings);
    const auto pin = std::make_shared<PinnedResult>(PinnedResult{computeResult(*makeLocalPipeline(), job, {}).result});
    pin->route = RouteReport{.device = "H100 on gpu-box"};
    const Project project{settings, {}, {{settings, pin}}};
    EXPECT_THAT(formatProject(project, {}), AllOf(HasSubstr("H100"), Not(HasSubstr("gpu-box"))));
    EXPECT_EQ(parseProject(formatProject(project, {}), {}).settings.device.device, "");

    const std::string named = R"({"generate": "tone", "backend": "fftw", "remote": "gpu-box", "remote-program": "x"})";
    writeFile("a.fftx", R"({"format": "fft-explorer project", "version": 2, "settings": )" + named + R"(, "pinned": )" +
                            named + "}");
    const ProgramResult result = runProgram({"plot", pathOf("a.fftx"), "-o", pathOf("a.png")});
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(textOf("arguments"), "");
    // Nor does the path count once the user names a host.
    EXPECT_EQ(runProgram({"spectrum", pathOf("a.fftx"), "--remote=mine"}).status, 0);
    EXPECT_THAT(textOf("arguments"), EndsWith("\nmine\n'fft-explorer' --worker; exit\n"));

    const auto lessonWith = [&](const std::string& more) {
        return parseLesson(R"({"format": "fft-explorer lesson", "version": 1, "title": "T", "settings": )" + named +
                               R"(, "steps": [{"text": "T")" + more + "}]}",
                           {});
    };
    EXPECT_TRUE(lessonWith("").steps.at(0).settings.device.hostOnly() == DeviceSettings());
    for (const char* control : {R"("setting": "remote", "choices": {"A": "gpu-box"})",
                                R"("setting": "remote-program", "prefix": "x", "min": 1, "max": 2)"})
        EXPECT_THAT(problemOf([&] { lessonWith(std::string(R"(, "controls": [{"label": "L", )") + control + "}]"); }),
                    HasSubstr("cannot choose a host"));
}

} // namespace
} // namespace fftx
