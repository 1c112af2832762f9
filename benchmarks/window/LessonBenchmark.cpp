// The frame rate of every slider of the course, while presenting. See docs/contributing.md.
// Usage: lesson-benchmark [LESSON'S NUMBER...]; by default all.
#include "../BenchmarkApplication.h"
#include "controls/NumberSlider.h"
#include "lessons/BuiltInLessons.h"
#include "pages/filter/FilterPage.h"
#include "shell/MainWindow.h"

#include <fmt/format.h>

#include <QAction>
#include <QElapsedTimer>

namespace fftx {
namespace {

constexpr int framesOfDrag = 40;

void runEventsUntil(const std::function<bool()>& condition) {
    while (!condition())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QCoreApplication::processEvents();
}

/// A frame counts once the picture for its value has been painted; none overlaps the next.
double framesPerSecond(SideSlider& slider, const std::function<bool()>& isDrawn) {
    const int start = slider.value();
    slider.setSliderDown(true);
    QElapsedTimer clock;
    clock.start();
    for (int frame = 0; frame < framesOfDrag; ++frame) {
        const int next = slider.minimum() + (slider.maximum() - slider.minimum()) * frame / (framesOfDrag - 1);
        slider.setValue(next != slider.value() ? next : next == slider.minimum() ? next + 1 : next - 1);
        runEventsUntil(isDrawn);
    }
    const double rate = framesOfDrag * 1e9 / static_cast<double>(clock.nsecsElapsed());
    slider.setValue(start);
    slider.setSliderDown(false);
    emit slider.gestureEnded();
    return rate;
}

void measureLessons(const QStringList& wanted) {
    MainWindow window(Settings{});
    window.show();
    window.findChild<QAction*>("present")->setChecked(true);
    JobRunner& runner = window.workspace().runner();
    const FilterPage& filter = *window.findChild<FilterPage*>();
    const auto isDrawn = [&] {
        if (const auto& failure = runner.failure())
            throw Error(*failure);
        return runner.isCurrent() && (filter.isVisible() ? filter.findChild<FilterBoard*>()->isSettled(Grade::Preview)
                                                         : window.grid().isSettled());
    };

    std::vector<double> rates;
    for (std::size_t place = 0; place < builtInLessons().size(); ++place) {
        const Lesson& lesson = builtInLessons()[place];
        for (int index = 0; index < std::ssize(lesson.steps); ++index) {
            const std::vector<LessonControl>& controls = lesson.steps[index].controls;
            for (std::size_t which = 0; which < controls.size(); ++which) {
                if (!controls[which].choices.empty() ||
                    !(wanted.isEmpty() || wanted.contains(QString::number(place + 1))))
                    continue;
                window.lessons().openBuiltIn(place, index);
                runEventsUntil([&] { return isDrawn() && runner.state() >= RunState::Done && !runner.isBusy(); });
                QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
                const auto* control = window.findChild<QWidget*>(QString("lesson-control-%1").arg(which));
                rates.push_back(framesPerSecond(*control->findChild<SideSlider*>(), isDrawn));
                fmt::print("{:2}.{} {:<16} {:4.0f} frames/s\n", place + 1, index + 1, controls[which].label,
                           rates.back());
                std::fflush(stdout);
            }
        }
    }
    std::ranges::sort(rates);
    if (!rates.empty())
        fmt::print("{} sliders at {}x{}: slowest {:.0f}, median {:.0f}\n", rates.size(), window.width(),
                   window.height(), rates.front(), rates[rates.size() / 2]);
}

} // namespace
} // namespace fftx

int main(int argc, char** argv) {
    const fftx::BenchmarkApplication application(argc, argv);
    int status = 0;
    try {
        fftx::measureLessons(QApplication::arguments().mid(1));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "Error: %s\n", error.what());
        status = 1;
    }
    fftx::Lane::waitForAll(std::chrono::seconds(10));
    return status;
}
