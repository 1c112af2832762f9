#include "pages/filter/FilterSaving.h"

#include "canvas/ChartView.h"
#include "controls/Dialogs.h"
#include "controls/PlainText.h"
#include "export/ProjectInFigure.h"
#include "formats/FilterFiles.h"
#include "formats/FilterRun.h"
#include "paint/FigurePage.h"
#include "pipeline/Overview.h"
#include "state/AutomaticExcerpt.h"
#include "state/Edits.h"

#include <QApplication>
#include <QClipboard>
#include <fmt/ranges.h>

namespace fftx {
namespace {

QStringList filterFigureFormats() {
    return {QObject::tr("PNG image (*.png)"), QObject::tr("SVG drawing (*.svg)"), QObject::tr("PDF document (*.pdf)")};
}

void announceFilterFile(Workspace& workspace, const QString& path) {
    workspace.notices().announce(QObject::tr("Saved %1").arg(path));
}

/// Makes the page in the background, on FFTW, and hands it to `use` on the GUI thread.
void withFilterPage(Workspace& workspace, const FilterPresenter& presenter, const Zoom& zoom,
                    const std::function<void(const std::shared_ptr<FigurePage>&, const FigureStyle&)>& use) {
    presenter.currentJob();
    FigureStyle style;
    style.dark = currentTheme().isDark;
    const int count = static_cast<int>(presenter.scene().plots.size());
    const bool isRow = count <= 3 && !presenter.scene().geometry.grid.isLine();
    style.size = isRow ? QSize(800 * count, 700) : QSize(count > 4 ? 2400 : 1800, 1400);
    std::vector<PlanPointer> plans;
    std::ranges::transform(presenter.scene().plots, std::back_inserter(plans), &FilterPlot::plan);
    const auto page = std::make_shared<std::shared_ptr<FigurePage>>();
    const auto make = [=, look = workspace.settings().figure] {
        const std::unique_ptr<Pipeline> pipeline = makeLocalPipeline();
        *page = std::make_shared<FigurePage>(
            plans, zoom, "", style, FigurePage::unitSize(style),
            [&](const Question& question) {
                return pipeline->answer({{previewOf(question.product), question.request}}).frames.at(0);
            },
            look);
    };
    workspace.doFileWork(make, [=] { use(*page, style); });
}

} // namespace

void askToSaveFilterResult(Workspace& workspace, const FilterPresenter& presenter, QWidget* window) {
    const FilterJob& job = presenter.currentJob();
    const ResultOrigin origin{workspace.settings().source, workspace.draft().info.value_or(SourceInfo{}),
                              workspace.settings().view.centreFrequency};
    // The plots of a long recording show its start, but all of it is filtered.
    std::optional<Settings> whole = workspace.draft().recording ? std::optional(workspace.settings()) : std::nullopt;
    if (whole)
        whole->device = untimedDevice(whole->device, workspace.runner().inventory().value_or(Inventory()));
    QStringList filters;
    QString suggestion;
    const std::pair<QString, QString> formats[] = {
        {QObject::tr("PNG image"), "png"}, {QObject::tr("JPEG image"), "jpg"},  {QObject::tr("Float TIFF"), "tif"},
        {QObject::tr("WAV sound"), "wav"}, {QObject::tr("FLAC sound"), "flac"}, {QObject::tr("NumPy array"), "npy"},
        {QObject::tr("CSV table"), "csv"}};
    for (const auto& [title, ending] : formats) {
        try {
            resultFormatFor("result." + ending.toStdString(), job);
        } catch (const Error&) {
            continue;
        }
        // The kind of file that the data came in is the likeliest to hold all of it.
        const bool isOwnKind = ending == (!origin.info.columns.empty() || origin.info.formatName == "table"
                                              ? "csv"
                                              : toQt(origin.info.formatName).left(3));
        if (filters.isEmpty() || isOwnKind)
            suggestion = fileStem(workspace.settings()) + "-filtered." + ending;
        filters.insert(isOwnKind ? 0 : filters.size(), QString("%1 (*.%2)").arg(title, ending));
    }
    askForFile(window, workspace.preferences(), {QObject::tr("Save result"), filters, suggestion},
               [&workspace, job, origin, whole](const QString& path) {
                   const auto warnings = std::make_shared<std::vector<std::string>>();
                   const auto save = [=](Pipeline& pipeline, const Lane::Context& context) {
                       resultFormatFor(path.toStdString(), job);
                       *warnings =
                           whole ? runFilter({*whole, path.toStdString()}, pipeline, context.progress).report.warnings
                                 : saveFiltered(path.toStdString(), job, origin,
                                                pipeline.filter(job, {.fetchesResult = true}, context.progress).result);
                   };
                   workspace.notices().announce(QObject::tr("Saving %1…").arg(path));
                   workspace.runner().scheduler().ask(
                       {save, [=, &workspace](const std::optional<Error>& failure) {
                            if (failure)
                                workspace.report(*failure);
                            if (!warnings->empty())
                                workspace.notices().post(
                                    Topic::Action,
                                    {Severity::Note, toQt(fmt::format("{}", fmt::join(*warnings, "\n")))});
                            workspace.notices().announce(failure ? QString() : QObject::tr("Saved %1").arg(path));
                        }});
               });
}

void askToSaveFilterFigure(Workspace& workspace, const FilterPresenter& presenter, FilterBoard& board) {
    presenter.currentJob();
    const auto saveAs = [&](const QString& path) {
        Project project = projectOf(settingsWithExcerpt(workspace), {}, workspace.pin().stored());
        // A figure that names plots is of the Explore page.
        project.settings.view.plots.clear();
        withFilterPage(workspace, presenter, board.zoom(), [=, &workspace](const auto& page, const FigureStyle& plain) {
            const auto save = [=, &workspace](const FigureStyle& style) {
                workspace.doFileWork(drawingWriter(path.toStdString(), page->drawing(), style),
                                     [&workspace, path] { announceFilterFile(workspace, path); });
            };
            if (workspace.preferences().value("export/project", true).toBool())
                withProjectInFigure(workspace, project, path.toStdString(), plain, save);
            else
                save(plain);
        });
    };
    askForFile(&board, workspace.preferences(),
               {QObject::tr("Save figure"), filterFigureFormats(), fileStem(workspace.settings()) + "-filter.png"},
               [&workspace, saveAs](const QString& path) { workspace.attempt([&] { saveAs(path); }); });
}

void copyFilterFigure(Workspace& workspace, const FilterPresenter& presenter, const Zoom& zoom) {
    withFilterPage(workspace, presenter, zoom, [&workspace](const auto& page, const FigureStyle& style) {
        QApplication::clipboard()->setImage(renderDrawing(page->drawing(), style));
        workspace.notices().announce(QObject::tr("Copied the figure"));
    });
}

void askToSaveRaceChart(Workspace& workspace, FilterBoard& board) {
    const FileQuestion question{QObject::tr("Save chart"), filterFigureFormats(), "convolution-times.png"};
    askForFile(&board, workspace.preferences(), question, [&](const QString& path) {
        const std::vector<Chart> charts{board.chart().shownChart()};
        if (workspace.attempt([&] { saveCharts(path.toStdString(), charts, styleForCharts(charts)); }))
            announceFilterFile(workspace, path);
    });
}

} // namespace fftx
