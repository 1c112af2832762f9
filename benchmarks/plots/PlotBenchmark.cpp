// Frame rates of the plots, and the time from a file to a figure. See docs/contributing.md.
// Usage: plot-benchmark [figure] [image] [trace] [window [BACKEND]] [drag [BACKEND]]; by default all.
#include "../BenchmarkApplication.h"
#include "formats/Save.h"
#include "shell/MainWindow.h"
#include "state/FrameFeed.h"
#include "support/ComputedResults.h"
#include "theme/ColourMaps.h"
#include "ui/plots/PlotDriver.h"

#include <fmt/format.h>

#include <QElapsedTimer>
#include <QProcess>

#include <sys/resource.h>

namespace fftx {
namespace {

constexpr int framesPerRun = 60;

rusage usageOf(int who) {
    rusage usage{};
    getrusage(who, &usage);
    return usage;
}

double processorSeconds(int who) {
    const rusage usage = usageOf(who);
    return double(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           double(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

void runEventsUntil(const std::function<bool()>& condition) {
    while (!condition())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QCoreApplication::processEvents();
}

/// A frame counts once the exact picture for its event has been painted; none overlaps the next.
void measureFrames(const std::string& name, const std::function<void(int frame)>& drawFrame,
                   const std::function<bool()>& isReadyForFrame = {}) {
    std::vector<double> milliseconds;
    double total = 0;
    double processor = 0;
    for (int frame = 0; frame < framesPerRun; ++frame) {
        if (isReadyForFrame)
            runEventsUntil(isReadyForFrame);
        const double processorBefore = processorSeconds(RUSAGE_SELF);
        QElapsedTimer clock;
        clock.start();
        drawFrame(frame);
        total += milliseconds.emplace_back(double(clock.nsecsElapsed()) / 1e6);
        processor += processorSeconds(RUSAGE_SELF) - processorBefore;
    }
    std::ranges::sort(milliseconds);
    fmt::print("{:<44} {:5.0f} frames/s   median {:5.1f} ms   slowest {:5.1f} ms   processor {:5.1f} ms a frame\n",
               name, 1000 * framesPerRun / total, milliseconds[framesPerRun / 2], milliseconds.back(),
               1000 * processor / framesPerRun);
}

void measureFigure(const QTemporaryDir& folder) {
    constexpr int runs = 7;
    const QString data = folder.filePath("noise.npy");
    saveNpy(data.toStdString(), generate({"noise"}, {4096, 4096}, {}, Precision::Single).values);
    std::vector<double> seconds;
    for (int run = 0; run < runs; ++run) {
        QElapsedTimer clock;
        clock.start();
        if (QProcess::execute(QCoreApplication::applicationDirPath() + "/fft-explorer",
                              {"plot", data, "--backend", "fftw", "-o", folder.filePath("figure.png")}) != 0)
            throw Error(ErrorCode::Output, "The plot command failed.");
        seconds.push_back(double(clock.nsecsElapsed()) / 1e9);
    }
    std::ranges::sort(seconds);
    fmt::print("4096x4096 .npy to PNG, whole process: median {:.3f} s, processor {:.3f} s, peak {} MiB\n",
               seconds[runs / 2], processorSeconds(RUSAGE_CHILDREN) / runs, usageOf(RUSAGE_CHILDREN).ru_maxrss / 1024);
}

/// Whether the tone stands out of the noise, in the picture itself.
bool showsPeak(const PlotDriver& plot, QPointF place) {
    const Picture& picture = plot.picture();
    if (!picture.plan->isImage)
        return std::ranges::max(picture.curves.front().points, {}, &CurvePoint::high).high > 130;
    const QPoint centre = plot.at(place.x(), place.y()).toPoint() - plot.geometry().area.topLeft();
    const QImage around = picture.image.copy(QRect(centre - QPoint(3, 3), QSize(7, 7)));
    const auto* pixels = reinterpret_cast<const QRgb*>(around.constBits());
    return std::count(pixels, pixels + 49, colourTable(picture.colourMap).back()) > 0;
}

void measureViewing(const std::string& name, const Shape& shape, const char* generator, QPointF peak) {
    const Job job{
        generate(parseGenerator(generator), shape, {}, Precision::Single), {}, {}, {.backend = Backend::Fftw}};
    const Result result = computeResult(*makeLocalPipeline(), job, {PlotKind::Input}).result;
    using enum PlotKind;
    for (const std::vector<PlotKind>& plots : {std::vector{Magnitude}, {Input, Magnitude, Phase}}) {
        PlotGrid grid;
        ViewSettings view{.plots = plots, .rangeHigh = shape.size() == 2 ? std::optional(130.0) : std::nullopt};
        grid.resize(1100, 760);
        grid.show();
        grid.setView(view);
        grid.setResult(result);
        const auto settle = [&] { runEventsUntil([&] { return grid.isSettled(); }); };
        settle();
        const PlotDriver plot(grid, "magnitude");
        const std::string title = name + (plots.size() == 1 ? ", one plot, " : ", three plots, ");
        const auto peakPoint = [&] { return shape.size() == 2 ? plot.at(peak.x(), peak.y()) : plot.at(peak.x()); };

        int framesWithoutPeak = 0;
        measureFrames(title + "zoom", [&](int frame) {
            plot.wheel(peakPoint(), (frame < framesPerRun / 2 ? 1.0 : -0.9) * (shape.size() == 2 ? 0.7 : 1.5));
            settle();
            framesWithoutPeak += showsPeak(plot, peak) ? 0 : 1;
        });
        const QPointF start = plot.geometry().area.center();
        plot.press(start);
        measureFrames(title + "pan", [&](int frame) {
            plot.move(start + QPointF(frame + 1, frame / 2.0));
            settle();
        });
        plot.release(start);
        grid.resetZoom();
        measureFrames(title + "recolour", [&](int frame) {
            view.colourMap = colourMapNames()[frame % colourMapNames().size()];
            view.rangeLow = frame;
            grid.setView(view);
            settle();
        });
        fmt::print("{}frames of the zoom without the one-bin peak: {}\n", title, framesWithoutPeak);
    }
}

void showAndWait(MainWindow& window) {
    window.show();
    const JobRunner& runner = window.workspace().runner();
    runEventsUntil([&] { return runner.state() >= RunState::Done && window.grid().isSettled(); });
    if (const auto& failure = runner.failure())
        throw Error(*failure);
}

/// From the choice of another window function to its spectrum on the screen, with the data already on the device.
void measureWindowChange(const std::string& backend, const std::string& scale) {
    MainWindow window(settingsFromTexts({{"generate", "noise"},
                                         {"shape", "4096x4096"},
                                         {"backend", backend},
                                         {"view", "magnitude"},
                                         {"scale", scale}}));
    window.resize(1600, 1300);
    showAndWait(window);
    JobRunner& runner = window.workspace().runner();
    const auto hold = runner.scheduler().holdMeasurements();
    const QSize size = PlotDriver(window, "magnitude").picture().image.size();
    QElapsedTimer clock;
    std::vector<std::pair<const char*, std::vector<double>>> stages{
        {"edited", {}}, {"transformed", {}}, {"frame fetched", {}}, {"coloured", {}}};
    const auto noteStage = [&](std::size_t stage) {
        return [&, stage] {
            if (clock.isValid())
                stages[stage].second.push_back(double(clock.nsecsElapsed()) / 1e6);
        };
    };
    const QObject listener;
    QObject::connect(&runner, &JobRunner::resultChanged, &listener, noteStage(1));
    QObject::connect(window.grid().findChild<FrameFeed*>(), &FrameFeed::supplied, &listener, noteStage(2));
    QObject::connect(&window.grid(), &PlotGrid::settled, &listener, noteStage(3));
    measureFrames(
        fmt::format("new window to {}x{} pixels, {}, {}", size.width(), size.height(), backend, scale),
        [&](int frame) {
            clock.start();
            window.workspace().edit({}, [&](Settings& settings) {
                settings.prepare.window.kind = frame % 2 == 0 ? WindowKind::Hann : WindowKind::Blackman;
            });
            noteStage(0)();
            runEventsUntil([&] { return runner.isCurrent() && window.grid().isSettled(); });
            clock.invalidate();
        },
        [&] { return !runner.isBusy() && window.grid().isSettled(); });
    for (auto& [name, times] : stages) {
        std::ranges::sort(times);
        if (!times.empty())
            fmt::print("  {:<14} after {:5.1f} ms\n", name, times[times.size() / 2]);
    }
}

/// Drags a handle in the real window. Presenting enlarges the type, and the lines grow with it.
void measureDragging(const std::string& backend, const char* generator, const char* shape, const char* plotName,
                     QPointF handle, bool isPresenting) {
    MainWindow window(settingsFromTexts({{"generate", generator}, {"shape", shape}, {"backend", backend}}));
    if (isPresenting) {
        QFont font = window.grid().font();
        font.setPixelSize(27);
        window.grid().setFont(font);
    }
    window.resize(isPresenting ? QSize(1920, 1080) : QSize(1400, 880));
    showAndWait(window);
    JobRunner& runner = window.workspace().runner();

    int compiles = 0;
    const std::int64_t worker = runner.workerProcessId();
    const auto counting = QObject::connect(&runner, &JobRunner::statusChanged,
                                           [&] { compiles += runner.activity().startsWith("Compiling") ? 1 : 0; });
    const PlotDriver plot(window, plotName);
    const QPointF start = plot.picture().plan->isImage ? plot.at(handle.x(), handle.y()) : plot.at(handle.x());
    const Settings before = window.workspace().settings();
    plot.press(start);
    measureFrames(fmt::format("drag {} on {}{}", shape, backend, isPresenting ? ", presenting" : ""), [&](int frame) {
        plot.move(start + QPointF(2 * frame + 2, 0));
        runEventsUntil([&] { return runner.isCurrent() && window.grid().isSettled(); });
    });
    plot.release(start);
    QObject::disconnect(counting);
    if (window.workspace().settings() == before)
        throw Error(ErrorCode::Usage, "The drag missed its handle.");
    fmt::print("    compiles during the drag: {}; the worker {}\n", compiles,
               runner.workerProcessId() == worker ? "stayed" : "was restarted");
}

void measurePlots(const QStringList& arguments, const QTemporaryDir& folder) {
    const auto wants = [&](const char* name) { return arguments.isEmpty() || arguments.contains(name); };
    if (wants("figure"))
        measureFigure(folder);
    if (wants("image"))
        measureViewing("4096x4096", {4096, 4096}, "noise+tone:frequency=777", {2048 + 777, 2048});
    if (wants("trace"))
        measureViewing("16M points", {Index{1} << 24}, "noise:complex=1+tone:frequency=3000001,complex=1",
                       {(1 << 23) + 3000001, 0});
    const auto backendAfter = [&](const char* name, const char* usual) {
        const qsizetype place = arguments.indexOf(name);
        return (place < 0 ? QString(usual) : arguments.value(place + 1, usual)).toStdString();
    };
    for (const char* scale : {"raw", "amplitude", "psd"}) {
        if (wants("window"))
            measureWindowChange(backendAfter("window", "fftw"), scale);
    }
    if (!wants("drag"))
        return;
    const std::string backend = backendAfter("drag", "clfft");
    for (const bool isPresenting : {false, true}) {
        measureDragging(backend, "tone:frequency=100+noise:gain=0.5", "4096", "magnitude", {100, 0}, isPresenting);
        measureDragging(backend, "disc:diameter=40", "512x512", "input", {276, 256}, isPresenting);
    }
}

} // namespace
} // namespace fftx

int main(int argc, char** argv) {
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const fftx::BenchmarkApplication application(argc, argv);
    int status = 0;
    try {
        fftx::measurePlots(QApplication::arguments().mid(1), application.scratch());
    } catch (const std::exception& error) {
        std::fprintf(stderr, "Error: %s\n", error.what());
        status = 1;
    }
    fftx::Lane::waitForAll(std::chrono::seconds(10));
    return status;
}
