// Feeds the real window through a real pipe at a steady rate, and prints the pictures a second that it paints and the
// share of the samples that it drops. Arguments are settings, such as rate=200e6 backend=vkfft, and seconds=N. With a
// shape, the rate counts frames.
#include "../../tests/support/FedPipe.h"
#include "../BenchmarkApplication.h"
#include "canvas/PlotCanvas.h"
#include "formats/recordings/RawFormat.h"
#include "settings/SettingFields.h"
#include "shell/MainWindow.h"

#include <QApplication>
#include <QTimer>
#include <fmt/format.h>

#include <csignal>
#include <random>

namespace fftx {
namespace {

using LiveClock = std::chrono::steady_clock;

double secondsSince(LiveClock::time_point start) {
    return std::chrono::duration<double>(LiveClock::now() - start).count();
}

/// Counts, for each plot, the paints that showed a new picture.
class PaintCounter : public QObject {
public:
    int fewest() const {
        const auto counts = [](const auto& plot) { return plot.second.second; };
        return m_plots.empty() ? 0 : counts(*std::ranges::min_element(m_plots, {}, counts));
    }

protected:
    bool eventFilter(QObject* object, QEvent* event) override {
        if (auto* canvas = event->type() == QEvent::Paint ? qobject_cast<PlotCanvas*>(object) : nullptr) {
            auto& [picture, count] = m_plots[canvas];
            count += std::exchange(picture, canvas->picture()) != canvas->picture() ? 1 : 0;
        }
        return false;
    }

private:
    std::map<PlotCanvas*, std::pair<PicturePointer, int>> m_plots;
};

/// Noise in any type: no byte reaches the top of a float's exponent.
void feedSteadily(const std::stop_token& stop, FedPipe& pipe, double bytesASecond, std::atomic<Index>& written) {
    std::mt19937 random(1);
    std::string noise(std::size_t{16} << 20, '\0');
    std::ranges::generate(noise, [&] { return char(random() & 0xBB); });
    for (const auto start = LiveClock::now(); !stop.stop_requested(); written = pipe.written()) {
        const Index due = Index(secondsSince(start) * bytesASecond) - pipe.written();
        pipe.write(std::string_view(noise).substr(pipe.written() % noise.size(), due));
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
}

void runUntil(const std::function<bool()>& isDone) {
    QEventLoop loop;
    QTimer look;
    QObject::connect(&look, &QTimer::timeout, [&] { isDone() ? loop.quit() : void(); });
    look.start(20);
    loop.exec();
}

int measureLive(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const BenchmarkApplication application(argc, argv);
    std::map<std::string, std::string> texts{{"file", "-"}, {"raw-type", "cu8"}, {"rate", "20e6"}, {"seconds", "10"}};
    for (const auto& [name, value] : withArguments({}))
        texts[name] = value;
    const double seconds = std::stod(texts.extract("seconds").mapped());
    Settings settings = settingsFromTexts({texts.begin(), texts.end()});
    const double rate = settings.source.rateHz.value();
    if (!settings.source.shape.empty())
        settings.source.rateHz.reset();
    const auto itemBytes =
        double(parseRawType(settings.source.raw.type).value().bytes() * elementCount(settings.source.shape));

    FedPipe pipe;
    MainWindow window(settings);
    LiveSession& live = window.workspace().live();
    live.openPipe(pipe.takeOrigin(), settings.source);
    window.resize(1280, 720);
    window.show();
    std::atomic<Index> written = 0;
    const std::jthread writer(
        [&](const std::stop_token& stop) { feedSteadily(stop, pipe, rate * itemBytes, written); });

    const LiveState& state = live.state();
    runUntil(
        [&] { return state.problem || (state.capture && (state.route || settings.device.backend == Backend::Fftw)); });
    runUntil([ready = LiveClock::now()] { return secondsSince(ready) > 2; });
    const LiveCounts before = state.counts;
    const Index writtenBefore = written;
    PaintCounter paints;
    qApp->installEventFilter(&paints);
    const std::clock_t processorTime = std::clock();
    const auto start = LiveClock::now();
    runUntil([&] { return secondsSince(start) > seconds; });
    const double taken = secondsSince(start);
    if (state.problem)
        throw Error(*state.problem);

    const LiveCounts counts{state.counts.transformed - before.transformed, state.counts.dropped - before.dropped};
    fmt::print("device                 {}\n",
               state.route ? nameOf(state.route->backend) + " on " + state.route->device : "fftw in the window");
    fmt::print("offered                {:.4g} a second, as {}\n", rate, settings.source.raw.type);
    fmt::print("taken from the pipe    {:.4g} a second\n", double(written - writtenBefore) / itemBytes / taken);
    fmt::print("transformed            {:.4g} a second\n", double(counts.transformed) / taken);
    fmt::print("dropped                {:.3g}%, and {} while it started\n", 100 * counts.droppedShare(),
               before.dropped);
    fmt::print("painted                {:.1f} pictures a second in the slowest plot (target 30)\n",
               paints.fewest() / taken);
    fmt::print("cores in use           {:.2f}, with the writer and without the worker\n",
               double(std::clock() - processorTime) / CLOCKS_PER_SEC / taken);
    return 0;
}

} // namespace
} // namespace fftx

int main(int argc, char** argv) {
    std::signal(SIGPIPE, SIG_IGN);
    try {
        const int status = fftx::measureLive(argc, argv);
        fftx::Lane::waitForAll(std::chrono::seconds(10));
        return status;
    } catch (const std::exception& error) {
        fmt::print(stderr, "Error: {}\n", error.what());
        return 1;
    }
}
