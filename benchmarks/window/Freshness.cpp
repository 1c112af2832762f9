#include "Freshness.h"

#include "core/Layouts.h"
#include "pages/explore/FindingsPanel.h"
#include "pages/explore/Overlays.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QTest>
#include <fmt/format.h>

namespace fftx {
namespace {

void awaitOrHang(const std::string& what, const std::function<bool()>& condition) {
    constexpr int hangMs = 300000;
    if (!QTest::qWaitFor(condition, hangMs))
        throw std::runtime_error("Hang: waiting for " + what);
}

void awaitRest(MainWindow& window) {
    Workspace& workspace = window.workspace();
    awaitOrHang("the work to end", [&] {
        // One of these may start more work.
        QCoreApplication::sendPostedEvents();
        return !workspace.hasFileWork() && !workspace.hosts().isListing() &&
               workspace.runner().state() >= RunState::Done && !workspace.runner().isBusy();
    });
}

/// Null if the settings cannot run.
Array freshOutput(Settings settings) {
    try {
        settings.device = {.backend = Backend::Fftw};
        const Job job = Loader().job(settings);
        return makeLocalPipeline()->fetch(job, Stage::Output);
    } catch (const Error&) {
        return {};
    }
}

void compareNumbers(const Array& shown, const Array& fresh) {
    if (fresh.isNull() || shown.shape() != fresh.shape() || shown.dtype() != fresh.dtype())
        throw std::runtime_error("Stale: the window shows a result of another shape or type.");
    double gap = 0;
    double largest = 0;
    Shape position(fresh.rank());
    do {
        // NaN drops out of both, since libraries spread it differently.
        gap = std::fmax(gap, std::abs(shown.value(position) - fresh.value(position)));
        largest = std::fmax(largest, std::abs(fresh.value(position)));
    } while (advance(position, fresh.shape()));
    if (gap > 1e-4 * largest + 1e-4)
        throw std::runtime_error(fmt::format("Stale: the window's numbers are off by {} in {}.", gap, largest));
}

/// The new grid gets the window's own arrays, because a plot in decibels shows each library's rounding.
void comparePixels(MainWindow& window) {
    PlotGrid& shown = window.grid();
    window.setFocus();
    for (QWidget* plot : shown.findChildren<QWidget*>())
        QApplication::postEvent(plot, new QEvent(QEvent::Leave));
    // What only points the way is no part of the picture.
    for (PlotCanvas* canvas : shown.findChildren<PlotCanvas*>())
        canvas->pointAt(std::nullopt);
    auto* scale = window.findChild<QAction*>("measure-scale");
    auto* band = window.findChild<QAction*>("measure-band");
    if (scale->isChecked())
        scale->trigger();
    if (band->isChecked() && window.workspace().settings().view.powerBand.empty())
        band->trigger();
    QApplication::processEvents();
    awaitOrHang("the plots", [&] { return shown.isSettled(); });

    Workspace& workspace = window.workspace();
    // Inside the window, whose state sets the weight of lines.
    PlotGrid fresh(&window);
    fresh.addOverlay(makeHandleOverlay(workspace, fresh));
    fresh.addOverlay(makeDrawingOverlay(workspace, fresh));
    fresh.addOverlay(makeWaveOverlay(workspace));
    fresh.setFindingsPanel(new FindingsPanel(workspace, fresh));
    fresh.resize(shown.size());
    fresh.show();
    fresh.setView(workspace.settings().view);
    fresh.setPinned(workspace.pin().traces());
    fresh.setResult(workspace.outcome().result);
    fresh.setMaximised(shown.maximised());
    fresh.setZoom(shown.figure().zoom);
    QApplication::processEvents();
    awaitOrHang("the fresh plots", [&] {
        // The window may still be laying itself out.
        fresh.resize(shown.size());
        QApplication::processEvents();
        return fresh.size() == shown.size() && fresh.isSettled() && shown.isSettled();
    });
    // The tables stand in the order in which they were asked for.
    const auto isStale = [&](PlotCanvas* canvas) {
        auto* twin = fresh.findChild<PlotCanvas*>(canvas->objectName());
        return canvas->isVisible() && (!twin || twin->grab().toImage() != canvas->grab().toImage());
    };
    if (std::ranges::any_of(shown.findChildren<PlotCanvas*>(), isStale) || fresh.peaks() != shown.peaks() ||
        fresh.readings() != shown.readings()) {
        fresh.grab().save("soak-fresh.png");
        shown.grab().save("soak-shown.png");
        throw std::runtime_error("Stale: the plots differ; see soak-shown.png and soak-fresh.png.");
    }
}

} // namespace

bool checkFreshness(MainWindow& window) {
    window.showPage("explore");
    if (auto* animation = window.findChild<QAbstractButton*>("animate-play"); animation->isChecked())
        animation->click();
    // What is live has no still picture to compare, but what freezing it gives has.
    Workspace& workspace = window.workspace();
    const auto awaitFiles = [&] { awaitOrHang("the files", [&] { return !workspace.hasFileWork(); }); };
    awaitFiles();
    workspace.live().freeze();
    awaitFiles();
    if (workspace.live().isShown())
        return false;
    JobRunner& runner = workspace.runner();
    awaitRest(window);
    // A cancel or a killed worker rightly leaves the old picture, and says so.
    if (runner.state() != RunState::Done) {
        runner.retry();
        awaitRest(window);
    }
    const Array fresh = freshOutput(window.workspace().settings());
    if (const auto& failure = runner.failure()) {
        const bool isRefusalOfLibrary =
            failure->code() == ErrorCode::Unsupported || failure->code() == ErrorCode::TooLarge;
        if (!fresh.isNull() && !isRefusalOfLibrary)
            throw std::runtime_error(std::string("Settings that FFTW can run failed: ") + failure->what());
        return false;
    }
    // A host's result stays there until it is asked for.
    runner.withArrays({});
    awaitRest(window);
    compareNumbers(runner.outcome().result.output, fresh);
    comparePixels(window);
    return true;
}

} // namespace fftx
