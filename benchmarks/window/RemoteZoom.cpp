// Counts the round trips and the bytes that each step of a zoom on a remote spectrum costs in the real window.
// Arguments are settings. With no remote=HOST among them, a worker on this computer stands in for the host.
#include "../../tests/support/LoopbackSsh.h"
#include "../BenchmarkApplication.h"
#include "settings/SettingFields.h"
#include "shell/MainWindow.h"
#include "worker/WorkerPipeline.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QTest>
#include <QWheelEvent>
#include <fmt/format.h>

namespace fftx {
namespace {

void awaitRemoteQuiet(MainWindow& window) {
    const JobRunner& runner = window.workspace().runner();
    const auto isQuiet = [&] {
        return runner.failure() || (runner.state() >= RunState::Done && !runner.isBusy() && window.grid().isSettled());
    };
    if (!QTest::qWaitFor(isQuiet, 600'000))
        throw Error(ErrorCode::Crashed, "The window does not settle.");
    if (runner.failure())
        throw Error(*runner.failure());
}

/// Returns whether every step met the target.
bool measureRemoteZoom(SettingTexts texts, const std::string& plots, QSize size) {
    texts.emplace_back("view", plots);
    MainWindow window(settingsFromTexts(texts));
    window.resize(size);
    window.show();
    const Index bytesAtStart = remoteTraffic().bytes;
    awaitRemoteQuiet(window);
    QTest::qWait(1000);
    const Index firstBytes = remoteTraffic().bytes - bytesAtStart;

    const QRect area = window.grid().rect();
    QWidget* plot = window.grid().childAt(area.width() * 3 / 10, area.height() * 3 / 10);
    const QPoint middle = plot->rect().center();
    RemoteTraffic most;
    qint64 longestMs = 0;
    for (int step = 0; step < 6; ++step) {
        const RemoteTraffic before = remoteTraffic();
        QElapsedTimer clock;
        clock.start();
        QWheelEvent wheel(middle, plot->mapToGlobal(middle), {}, {0, 120}, {}, {}, {}, false);
        QApplication::sendEvent(plot, &wheel);
        awaitRemoteQuiet(window);
        longestMs = std::max(longestMs, clock.elapsed());
        QTest::qWait(300); // Whatever follows late counts too.
        most.roundTrips = std::max(most.roundTrips, remoteTraffic().roundTrips - before.roundTrips);
        most.bytes = std::max(most.bytes, remoteTraffic().bytes - before.bytes);
    }
    constexpr double mebibyte = 1 << 20;
    fmt::print("{:<32} {:>4}x{:<4} {:>10.2f} {:>12} {:>9.2f} {:>8}\n", plots, plot->width(), plot->height(),
               static_cast<double>(firstBytes) / mebibyte, most.roundTrips, static_cast<double>(most.bytes) / mebibyte,
               longestMs);
    return most.roundTrips == 1 && most.bytes < 2 << 20;
}

int runRemoteZoom(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const BenchmarkApplication application(argc, argv);
    SettingTexts texts = withArguments({{"generate", "noise"}, {"shape", "4096x4096"}, {"backend", "fftw"}});
    std::optional<LoopbackSsh> standIn;
    if (settingsFromTexts(texts).device.remote.empty()) {
        standIn.emplace();
        texts.emplace_back("remote", "loopback");
        texts.emplace_back("remote-program", QApplication::applicationDirPath().toStdString() + "/fft-explorer");
    }

    fmt::print("{:<32} {:>9} {:>10} {:>12} {:>9} {:>8}\n", "plots", "size", "first MiB", "round trips", "zoom MiB",
               "zoom ms");
    bool isMet = true;
    for (const auto& [plots, size] : {std::pair("magnitude", QSize(1920, 1260)),
                                      {"phase", {1920, 1260}},
                                      {"magnitude,phase,real,imaginary", {1920, 1260}}})
        isMet = measureRemoteZoom(texts, plots, size) && isMet;
    fmt::print("The worst of six steps. The target, one round trip and under 2 MiB, is {}.\n",
               isMet ? "met" : "missed");
    return isMet ? 0 : 1;
}

} // namespace
} // namespace fftx

int main(int argc, char** argv) {
    try {
        const int status = fftx::runRemoteZoom(argc, argv);
        fftx::Lane::waitForAll(std::chrono::seconds(10));
        return status;
    } catch (const fftx::Error& error) {
        fmt::print(stderr, "Error: {}\n", error.what());
        return 1;
    }
}
