#include "shell/Exports.h"

#include "compare/PlotArguments.h"
#include "controls/Dialogs.h"
#include "controls/PlainText.h"
#include "documents/CopyAs.h"
#include "export/FigureExport.h"
#include "formats/Save.h"
#include "paint/FigurePage.h"
#include "state/AutomaticExcerpt.h"
#include "state/Edits.h"
#include "theme/Theme.h"

#include <QApplication>
#include <QClipboard>

namespace fftx {

Exports::Exports(Workspace& workspace, PlotGrid& grid, QWidget* window)
    : m_workspace(workspace), m_grid(grid), m_window(window) {
    connect(&grid, &PlotGrid::saveRequested, this, &Exports::askToSaveFigure);
    connect(&grid, &PlotGrid::curvesRequested, this, [this](PlotKind kind) {
        saveIfDataIsChosen(m_workspace, [=, this] {
            m_workspace.attemptWithArrays([=, this] { askToSaveCurves(m_workspace, m_grid, m_window, kind); });
        });
    });
    connect(&grid, &PlotGrid::copyRequested, this, &Exports::copyFigure);
}

const Outcome& Exports::shown() const {
    shownSettings(m_workspace);
    return m_workspace.outcome();
}

Settings Exports::plottedSettings() const {
    Settings settings = shownSettings(m_workspace);
    settings.view.plots = m_grid.figure().view.plots;
    const std::vector<PlanPointer> plans = plansOfFigure(m_grid.figure());
    if (std::ranges::none_of(plans, &PlotPlan::isDifference))
        settings.view.comparison = Comparison::Overlay;
    else
        settings.view.peaks = 0;
    if (std::ranges::none_of(plans, &PlotPlan::isSum))
        settings.view.sumAxis.reset();
    return settings;
}

FigureStyle Exports::screenStyle(std::optional<PlotKind> only) const {
    FigureStyle style;
    style.dark = currentTheme().isDark;
    if (!only && m_grid.shownPlots().size() > 1)
        style.size = {1800, 1200};
    return style;
}

void Exports::askToSaveFigure(std::optional<PlotKind> only) {
    m_workspace.attempt([&] {
        if (!m_frontPage()->askToSaveFigure())
            m_workspace.attemptWithArrays([=, this] { askToExportFigure(m_workspace, m_grid, m_window, only); });
    });
}

void Exports::copyFigure(std::optional<PlotKind> only) {
    m_workspace.attempt([&] {
        if (m_frontPage()->copyFigure())
            return;
        shown();
        m_workspace.attemptWithArrays(
            [=, this] { copyFigureToClipboard(m_workspace, m_grid.figure(only), screenStyle(only)); });
    });
}

void Exports::askToSaveLevels() {
    saveIfDataIsChosen(m_workspace, [this] {
        m_workspace.attemptWithArrays([this] { fftx::askToSaveLevels(m_workspace, m_grid, m_window); });
    });
}

void Exports::askToSavePinnedLevels() {
    m_workspace.attempt([this] { fftx::askToSavePinnedLevels(m_workspace, m_window); });
}

void Exports::askToSaveSpectrum() {
    saveIfDataIsChosen(m_workspace, [this] {
        const FileQuestion question{
            tr("Save spectrum"), {tr("NumPy array (*.npy)")}, fileStem(shownSettings(m_workspace)) + "-spectrum.npy"};
        askForFile(m_window, m_workspace.preferences(), question, [this](const QString& path) {
            m_workspace.attemptWithArrays([this, path] {
                const Outcome& outcome = shown();
                if (outcome.result.fold)
                    throw Error(ErrorCode::TooLarge, "A long recording keeps only the levels of its segments.",
                                "Save those, or read a part of the file under Reading.");
                QString done = outcome.isPreview ? tr("Saved the FFTW preview as %1") : tr("Saved %1");
                if (!m_workspace.runner().isCurrent())
                    done = tr("Saved the previous result as %1");
                const auto save = [path, result = outcome.result, isShifted = m_workspace.settings().shiftOutput] {
                    saveNpy(path.toStdString(),
                            isShifted ? shiftedOutput(result.output, result.resolved.spec) : result.output);
                };
                m_workspace.doFileWork(save, [this, done, path] { m_workspace.notices().announce(done.arg(path)); });
            });
        });
    });
}

void Exports::copyText(const QString& what, const std::function<std::string()>& make) {
    m_workspace.attempt([&] {
        QApplication::clipboard()->setText(toQt(make()));
        m_workspace.notices().announce(tr("Copied %1").arg(what));
    });
}

void Exports::copyTransformCommand() {
    copyText(tr("the command"), [this] {
        const std::optional<std::string> own = m_frontPage()->commandLine(programForCopies());
        return own ? *own
                   : transformCommandLine(shownSettings(m_workspace), programForCopies(),
                                          m_workspace.outcome().result.job.data.sampling != nullptr);
    });
}

void Exports::copyPlotCommand() {
    m_workspace.attempt([this] {
        Settings settings = shownSettings(m_workspace);
        settings.view = viewWithZoom(m_grid.figure());
        const PinArguments pins = pinArguments(settings, m_workspace.pin().stored());
        settings.view.traceName.clear();
        if (pins.lacksNewest && settings.view.comparison == Comparison::Difference)
            throw Error(ErrorCode::Unsupported,
                        "A command cannot name this pinned result, so it would draw no difference.",
                        "Save the project, and give that to the plot command.");
        copyText(pins.lacksSome ? tr("the plot command, without the pinned results that are no other file")
                                : tr("the plot command"),
                 [&] { return plotCommandLine(settings, programForCopies(), pins.arguments); });
    });
}

void Exports::copyScript() {
    m_workspace.attempt([this] {
        const Settings settings = plottedSettings();
        const std::string leftOut = leftOutOfScript(settings.view);
        copyText(leftOut.empty() ? tr("the NumPy script") : tr("the NumPy script, without %1").arg(toQt(leftOut)),
                 [&] { return numpyScript(settings, shown().result, programForCopies()); });
    });
}

void Exports::copyLibraryProgram() {
    copyText(tr("the C++ program"), [this] {
        const Outcome& outcome = shown();
        Job job = outcome.result.job;
        // With none named, FFTW stands in where there is no device.
        if (!job.device.backend && outcome.route)
            job.device.backend = outcome.route->backend;
        if (job.device.backend == Backend::Auto && outcome.route && !outcome.route->awaitsTuning)
            job.device.tuning = outcome.route->tuningId;
        return libraryProgram(job, outcome.result.resolved);
    });
}

void Exports::copyClFftProgram() {
    copyText(tr("the clFFT program"), [this] { return clFftProgram(shown().result.job, shown().result.resolved); });
}

void Exports::copyMethods() {
    copyText(tr("the methods sentence"), [this] {
        if (const std::optional<std::string> own = m_frontPage()->methods())
            return *own;
        const Outcome& outcome = shown();
        if (!outcome.route)
            throw Error(ErrorCode::Usage, "Only the FFTW preview has run so far.", "Wait for the device's result.");
        return methodsSentence(plottedSettings(), outcome.result, *outcome.route, outcome.error,
                               m_workspace.inventory().value_or(Inventory()));
    });
}

} // namespace fftx
