// Paints on the Filter page of the real window, with mouse events, and counts the results that reach the screen.
// Arguments are settings, such as shape=4096x4096 backend=vkfft. With no display it runs offscreen.
#include "BenchmarkApplication.h"
#include "pages/filter/FilterPage.h"
#include "plan/Timing.h"
#include "settings/SettingFields.h"
#include "shell/MainWindow.h"

#include <QApplication>
#include <QMouseEvent>
#include <QTimer>
#include <fmt/format.h>

namespace fftx {
namespace {

constexpr double gestureMs = 4000;
constexpr int mouseIntervalMs = 4;

/// Counts the paints of a canvas that show a shot for the first time.
class FreshPaintCounter : public QObject {
public:
    explicit FreshPaintCounter(PlotCanvas& canvas) : m_canvas(canvas), m_last(canvas.picture()) {
        canvas.installEventFilter(this);
    }

    int count = 0;

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() == QEvent::Paint && std::exchange(m_last, m_canvas.picture()) != m_canvas.picture())
            ++count;
        return false;
    }

private:
    PlotCanvas& m_canvas;
    PicturePointer m_last;
};

/// Runs the event loop, calling `step` at the pace of a mouse until it returns true.
void stepUntil(const std::function<bool()>& step) {
    QEventLoop loop;
    QTimer timer;
    timer.setTimerType(Qt::PreciseTimer);
    QObject::connect(&timer, &QTimer::timeout, [&] {
        if (step())
            loop.quit();
    });
    timer.start(mouseIntervalMs);
    loop.exec();
}

class PaintingBenchmark {
public:
    explicit PaintingBenchmark(const Settings& settings)
        : m_window(settings), m_page(*m_window.findChild<FilterPage*>()),
          m_spectrum(dynamic_cast<MaskCanvas&>(*m_window.findChild<QWidget*>("filter-spectrum"))) {
        m_window.resize(1400, 880);
        m_window.showPage("filter");
        m_window.show();
    }

    void run() {
        settle();
        const QRectF area = m_spectrum.shownGeometry().area;
        gesture("painting", area.center(), [&](double seconds) {
            return area.center() + QPointF(std::sin(4.1 * seconds), std::sin(2.9 * seconds)) * area.width() * 0.45;
        });
        m_window.workspace().edit({}, [](Settings& settings) {
            settings.filter = {.shapes = {.lowpass = 0.2, .edge = FilterEdge::Butterworth}};
        });
        settle();
        const QPointF handle = m_spectrum.outline().handles.at(0).point;
        gesture("dragging a low-pass", handle, [&](double seconds) {
            return handle + QPointF(1, 1) * (std::abs(std::fmod(4 * seconds + 1, 4) - 2) - 1) * area.width() * 0.13;
        });
    }

private:
    void settle() {
        Workspace& workspace = m_window.workspace();
        stepUntil([&] {
            for (const auto& [topic, notice] : workspace.notices().current()) {
                if (notice.severity == Severity::Error)
                    m_problem = notice.text.toStdString();
            }
            return !m_problem.empty() ||
                   (m_page.presenter().isSettled() && workspace.runner().state() >= RunState::Done);
        });
        if (!m_problem.empty())
            throw Error(ErrorCode::Device, m_problem);
    }

    void send(QEvent::Type type, QPointF point) {
        point *= m_spectrum.unitSize();
        QMouseEvent event(type, point, m_spectrum.mapToGlobal(point),
                          type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                          type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, Qt::NoModifier);
        QApplication::sendEvent(&m_spectrum, &event);
    }

    void gesture(const char* name, QPointF start, const std::function<QPointF(double seconds)>& path) {
        FreshPaintCounter frames(dynamic_cast<PlotCanvas&>(*m_window.findChild<QWidget*>("filter-result")));
        std::map<std::string, std::vector<double>> updates;
        QObject::connect(&m_page.presenter().feed(), &FrameFeed::supplied, &frames, [&] {
            const FilterPresenter::Shown& shown = m_page.presenter().shown();
            updates[shown.isPreview ? "FFTW preview" : displayName(shown.report.backend) + " on " + shown.report.device]
                .push_back(shown.milliseconds);
        });
        const Stopwatch stopwatch;
        send(QEvent::MouseButtonPress, start);
        stepUntil([&] {
            send(QEvent::MouseMove, path(stopwatch.milliseconds() / 1000));
            return stopwatch.milliseconds() > gestureMs;
        });
        fmt::print("{:<21}{:.1f} frames a second\n", name, frames.count * 1000 / stopwatch.milliseconds());
        for (const auto& [origin, times] : updates)
            fmt::print("  {} updates by {}, median {:.2f} ms from mask to frames\n", times.size(), origin,
                       summarize(times, 1).medianMs);
        send(QEvent::MouseButtonRelease, path(stopwatch.milliseconds() / 1000));
    }

    MainWindow m_window;
    FilterPage& m_page;
    MaskCanvas& m_spectrum;
    std::string m_problem;
};

} // namespace
} // namespace fftx

int main(int argc, char** argv) {
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const fftx::BenchmarkApplication application(argc, argv);
    int status = 0;
    try {
        const auto texts = fftx::withArguments({{"generate", "noise"}, {"shape", "1024x1024"}, {"backend", "fftw"}});
        fftx::PaintingBenchmark(fftx::settingsFromTexts(texts)).run();
    } catch (const std::exception& error) {
        fmt::print(stderr, "Error: {}\n", error.what());
        status = 1;
    }
    fftx::Lane::waitForAll(std::chrono::seconds(10));
    return status;
}
