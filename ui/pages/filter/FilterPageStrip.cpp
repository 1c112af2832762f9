#include "canvas/ChartView.h"
#include "controls/Dialogs.h"
#include "core/Text.h"
#include "documents/CopyAs.h"
#include "export/ProjectInFigure.h"
#include "formats/FilterFiles.h"
#include "pages/filter/FilterFigure.h"
#include "pages/filter/FilterPage.h"
#include "panels/SoundButton.h"
#include "state/AutomaticExcerpt.h"
#include "state/Edits.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QHBoxLayout>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace fftx {
namespace {

QString describeMethodTimes(const FilterReport& report) {
    const QString names[] = {QObject::tr("FFT"), QObject::tr("Direct"), QObject::tr("Separable")};
    QStringList parts;
    double gap = 0;
    for (const MethodTime& entry : report.times) {
        parts << names[static_cast<int>(entry.method)] + ' ' +
                     toQt(entry.obstacle.empty() ? formatMilliseconds(entry.time.medianMs)
                                                 : "(" + entry.obstacle + ")");
        gap = std::max(gap, entry.gap);
    }
    if (std::ranges::count(report.times, "", &MethodTime::obstacle) > 1)
        parts << QObject::tr("they agree to %1").arg(gap, 0, 'e', 0);
    return parts.join("  ·  ");
}

QStringList filterFigureFormats() {
    return {QObject::tr("PNG image (*.png)"), QObject::tr("SVG drawing (*.svg)"), QObject::tr("PDF document (*.pdf)")};
}

QString hintFor(FilterOperation operation) {
    switch (operation) {
    case FilterOperation::Mask: return QObject::tr("Paint on the spectrum; the right button restores.");
    case FilterOperation::Magnitude: return QObject::tr("With no phase, every wave peaks at the origin.");
    case FilterOperation::Phase: return QObject::tr("Every wave has the same strength, and stays in its place.");
    case FilterOperation::Swap: return QObject::tr("Which of the two does the result resemble?");
    case FilterOperation::Autocorrelate: return QObject::tr("Zero lag is in the middle.");
    default: return {};
    }
}

} // namespace

QLayout* FilterPage::makeStrip() {
    m_headline->setObjectName("filter-headline");
    m_headline->setEmphasis(1, true);
    m_origin->setObjectName("filter-origin");
    auto* texts = new QVBoxLayout;
    texts->setSpacing(0);
    texts->addWidget(m_headline);
    texts->addWidget(m_origin);

    m_soundButtons = new QWidget;
    auto* sounds = new QHBoxLayout(m_soundButtons);
    sounds->setContentsMargins(0, 0, 0, 0);
    for (const bool isFiltered : {false, true}) {
        const auto prepare = [this, isFiltered]() -> SoundButton::SoundMaker {
            FilterJob job = previewOf(shownJob());
            job.settings = isFiltered ? job.settings : FilterSettings{};
            return [job] {
                const Array values = makeLocalPipeline()->filter(job, {.fetchesResult = true}).result;
                return soundOf(filteredDataset(job, values), filterGeometry(job).filteredAxes.back());
            };
        };
        sounds->addWidget(new SoundButton(m_workspace, isFiltered ? tr("Play result") : tr("Play input"), prepare));
    }
    m_soundButtons->hide();

    m_chartButton = new QPushButton(tr("Chart"));
    m_chartButton->setObjectName("filter-show-chart");
    describeControl(m_chartButton, tr("Show the chart"),
                    tr("Shows where the FFT starts to win, in place of the difference."));
    m_chartButton->setCheckable(true);
    m_chartButton->setChecked(true);
    m_chartButton->hide();
    connect(m_chartButton, &QPushButton::toggled, this, &FilterPage::refresh);

    m_board->chart().setContextMenuPolicy(Qt::ActionsContextMenu);
    m_board->chart().addAction(tr("Save Chart…"), this, &FilterPage::askToSaveChart);

    m_cancelButton = new QPushButton(tr("Cancel"));
    m_cancelButton->setObjectName("filter-cancel");
    m_cancelButton->hide();
    connect(m_cancelButton, &QPushButton::clicked, &m_runner, &FilterRunner::cancel);

    m_saveButton = new QPushButton(tr("Save result…"));
    m_saveButton->setObjectName("filter-save");
    connect(m_saveButton, &QPushButton::clicked, this,
            [this] { saveIfDataIsChosen(m_workspace, [this] { askToSaveResult(); }); });

    auto* strip = new QHBoxLayout;
    strip->setContentsMargins(10, 6, 10, 4);
    strip->setSpacing(6);
    strip->addLayout(texts, 1);
    strip->addWidget(m_cancelButton);
    strip->addWidget(m_soundButtons);
    strip->addWidget(m_chartButton);
    strip->addWidget(m_saveButton);
    return strip;
}

void FilterPage::showStatus() {
    if (m_runner.isSettled()) {
        m_longWait.stop();
        m_cancelButton->hide();
    }
    const bool isPrevious = lacksData();
    m_saveButton->setEnabled(!isPrevious);
    describeControl(m_saveButton, tr("Save result"),
                    isPrevious ? tr("The data of these settings is not loaded, so there is no result to save.")
                               : tr("As a picture, a sound, a table or a NumPy array."));
    m_headline->setTone(isPrevious ? Tone::Warning : Tone::Normal);
    if (isPrevious)
        return showLackOfData();
    if (m_hasFailed || !m_job || !m_scene || m_report.device.empty()) {
        m_headline->setText(m_hasFailed ? tr("The filter could not run") : QString());
        m_origin->setText(m_hasFailed ? tr("The plots show an earlier result.") : QString());
        return;
    }
    const FilterOperation operation = operationOf(m_job->settings);
    m_chartButton->setVisible(usesKernel(operation));
    m_soundButtons->setVisible(m_scene->geometry.grid.isLine());

    QString headline = hintFor(operation);
    if (operation == FilterOperation::Strongest && m_report.kept)
        headline = toQt(describeKeptShare(*m_report.kept));
    if (usesKernel(operation)) {
        const auto& times = m_race.ownTimes();
        headline = times                        ? describeMethodTimes(*times)
                   : m_race.problem().isEmpty() ? tr("Timing the methods…")
                                                : m_race.problem();
    }
    m_headline->setText(headline);
    m_headline->setToolTip(plainTip(headline));

    QString origin = m_isPreview ? tr("FFTW preview")
                                 : tr("%1 on %2").arg(toQt(displayName(m_report.backend)), toQt(m_report.device));
    if (!m_report.kernelShape.empty())
        origin.prepend(tr("Kernel %1  ·  ").arg(toQt(formatShape(m_report.kernelShape)).replace('x', " × ")));
    if (const QString& activity = m_runner.deviceActivity(); !activity.isEmpty())
        origin += "  ·  " + activity + "…";
    else
        origin += tr("  ·  last update %1").arg(toQt(formatMilliseconds(m_milliseconds)));
    m_origin->setText(origin);
}

void FilterPage::showLackOfData() {
    const QString previous = m_workspace.runner().state() == RunState::Cancelled
                                 ? tr("Previous result (%1); the new run was cancelled")
                                 : tr("Previous result (%1); the new settings failed");
    m_headline->setText(m_report.device.empty() ? tr("No result") : previous.arg(m_dataName));
    m_headline->setToolTip(plainTip(m_headline->text()));
    m_origin->setText(tr("The filter waits for its data."));
    m_soundButtons->hide();
}

void FilterPage::requireData() const {
    if (lacksData())
        throw Error(ErrorCode::Usage, "The data of these settings is not loaded, so there is no filtered result.",
                    "Load it, or go back to the previous settings.");
}

const FilterJob& FilterPage::shownJob() const {
    requireData();
    const Settings& settings = m_workspace.settings();
    if (!m_job || m_hasFailed || !m_applied || m_applied->source != settings.source ||
        m_applied->filter != settings.filter)
        throw Error(ErrorCode::Usage, "There is no filtered result.", "Wait for it, or change the filter.");
    return *m_job;
}

const FilterScene& FilterPage::shownScene() const {
    shownJob();
    return m_scene.value(); // NOLINT(bugprone-unchecked-optional-access): a job comes with its scene.
}

void FilterPage::askToSaveResult() {
    const FilterJob job = shownJob();
    const ResultOrigin origin{m_workspace.settings().source, m_workspace.draft().info.value_or(SourceInfo{})};
    QStringList filters;
    QString suggestion;
    const std::pair<QString, QString> formats[] = {
        {tr("PNG image"), "png"},   {tr("JPEG image"), "jpg"},  {tr("Float TIFF"), "tif"}, {tr("WAV sound"), "wav"},
        {tr("FLAC sound"), "flac"}, {tr("NumPy array"), "npy"}, {tr("CSV table"), "csv"}};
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
            suggestion = fileStem(m_workspace.settings()) + "-filtered." + ending;
        filters.insert(isOwnKind ? 0 : filters.size(), QString("%1 (*.%2)").arg(title, ending));
    }
    askForFile(
        this, m_workspace.preferences(), {tr("Save result"), filters, suggestion},
        [this, job, origin](const QString& path) {
            const auto warnings = std::make_shared<std::vector<std::string>>();
            const auto save = [=](Pipeline& pipeline, const Progress& progress) {
                resultFormatFor(path.toStdString(), job);
                *warnings = saveFiltered(path.toStdString(), job, origin,
                                         pipeline.filter(job, {.fetchesResult = true}, progress).result);
            };
            m_workspace.notices().announce(tr("Saving %1…").arg(path));
            m_runner.ask(job.job.device.backend != Backend::Fftw, save, [=, this](const std::optional<Error>& failure) {
                if (failure)
                    m_workspace.report(*failure);
                if (!warnings->empty())
                    m_workspace.notices().post(Topic::Action,
                                               {Severity::Note, toQt(fmt::format("{}", fmt::join(*warnings, "\n")))});
                m_workspace.notices().announce(failure ? QString() : tr("Saved %1").arg(path));
            });
        });
}

void FilterPage::askToSaveChart() {
    const FileQuestion question{tr("Save chart"), filterFigureFormats(), "convolution-times.png"};
    askForFile(this, m_workspace.preferences(), question, [this](const QString& path) {
        const std::vector<Chart> charts{m_board->chart().shownChart()};
        if (m_workspace.attempt([&] { saveCharts(path.toStdString(), charts, styleForCharts(charts)); }))
            m_workspace.notices().announce(tr("Saved %1").arg(path));
    });
}

void FilterPage::makeFigure(const std::function<void(const Drawing&, FigureStyle)>& use) {
    FigureStyle style;
    style.dark = currentTheme().isDark;
    const bool isRow = shownScene().plots.size() == 3 && !shownScene().geometry.grid.isLine();
    style.size = isRow ? QSize(2400, 700) : QSize(1800, 1400);
    const auto drawing = std::make_shared<Drawing>();
    m_workspace.doFileWork([=, job = shownJob(), scene = shownScene(),
                            zoom = m_board->zoom()] { *drawing = drawFilterFigure(job, scene, zoom, style); },
                           [=] { use(*drawing, style); });
}

bool FilterPage::askToSaveFigure() {
    shownJob();
    const QString name = fileStem(m_workspace.settings()) + "-filter.png";
    askForFile(
        this, m_workspace.preferences(), {tr("Save figure"), filterFigureFormats(), name}, [this](const QString& path) {
            m_workspace.attempt([&] {
                const Pin& pin = m_workspace.pin();
                makeFigure([this, path,
                            project = projectOf(settingsWithExcerpt(m_workspace), {}, pin.settings(), pin.result())](
                               const Drawing& drawing, const FigureStyle& plain) {
                    const auto save = [this, path, drawing](const FigureStyle& style) {
                        m_workspace.doFileWork(drawingWriter(path.toStdString(), drawing, style), [this, path] {
                            m_workspace.notices().announce(tr("Saved %1").arg(path));
                        });
                    };
                    if (m_workspace.preferences().value("export/project", true).toBool())
                        withProjectInFigure(m_workspace, project, path.toStdString(), plain, save);
                    else
                        save(plain);
                });
            });
        });
    return true;
}

bool FilterPage::copyFigure() {
    makeFigure([this](const Drawing& drawing, const FigureStyle& style) {
        QApplication::clipboard()->setImage(renderDrawing(drawing, style));
        m_workspace.notices().announce(tr("Copied the figure"));
    });
    return true;
}

std::optional<std::string> FilterPage::commandLine(const std::string& program) const {
    requireData();
    // The command filters a colour picture in colour unless it is told otherwise.
    Settings settings = settingsWithExcerpt(m_workspace);
    if (const auto& info = m_workspace.draft().info; info && info->isColour && settings.source.channel.empty())
        settings.source.channel = "luma";
    return filterCommandLine(settings, program);
}

std::optional<std::string> FilterPage::methods() const {
    const FilterJob& job = shownJob();
    if (m_isPreview || !m_runner.isSettled())
        throw Error(ErrorCode::Usage, "The filter is still running.", "Wait for the device's result.");
    return filterMethodsSentence(settingsWithExcerpt(m_workspace), job, m_report,
                                 m_workspace.runner().inventory().value_or(Inventory()));
}

} // namespace fftx
