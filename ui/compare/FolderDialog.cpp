#include "compare/FolderDialog.h"

#include "compare/FolderForm.h"
#include "compare/PlotArguments.h"
#include "compare/SummaryTable.h"
#include "controls/PlainText.h"
#include "state/AutomaticExcerpt.h"

#include <QDesktopServices>
#include <QDialog>
#include <QDir>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QVBoxLayout>

namespace fftx {
namespace {

/// What is on screen, without what belongs to this one file or to its comparison.
Settings settingsForFolder(const Workspace& workspace, const PlotGrid& grid) {
    Settings settings = workspace.settings();
    // An excerpt that the window chose must not cut every file short.
    settings.prepare = settingsWithExcerpt(workspace).prepare;
    if (const Figure figure = grid.figure(); !figure.result.resolved.source.isNull())
        settings.view = viewWithZoom(figure);
    ViewSettings& view = settings.view;
    std::erase(view.plots, PlotKind::Error);
    // The table would otherwise take a scale of its own.
    view.scale = view.scale.value_or(Scale::Raw);
    view.comparison = Comparison::Overlay;
    view.traceName.clear();
    settings.figure.texts.erase("title");
    settings.filter = {};
    return settings;
}

class FolderDialog : public QDialog {
public:
    FolderDialog(Workspace& workspace, Settings settings, QWidget* window);

private:
    enum class Phase { Choosing, Checking, Confirming, Running, Done };

    QPushButton* addButton(QBoxLayout* line, const char* name, const QString& text, const std::function<void()>& act);
    void enter(Phase phase, const QString& status = {}, Tone tone = Tone::Normal);
    void check();
    void run();
    void showProgress();
    void showResults(bool wasCancelled);
    /// Escape and the close button too.
    void reject() override;

    Workspace& m_workspace;
    Settings m_settings;
    Phase m_phase = Phase::Choosing;
    FolderJob m_job;
    std::unique_ptr<FolderRun> m_run;
    /// The child processes would spoil the window's timings.
    std::shared_ptr<void> m_hold;
    Lane m_lane;

    FolderForm* m_form;
    SummaryTable* m_table = new SummaryTable;
    QPlainTextEdit* m_problems = new QPlainTextEdit;
    QProgressBar* m_progress = new QProgressBar;
    TextLabel* m_status = TextLabel::wrapping();
    QPushButton* m_show = nullptr;
    QPushButton* m_replace = nullptr;
    QPushButton* m_apply = nullptr;
    QPushButton* m_cancel = nullptr;
};

FolderDialog::FolderDialog(Workspace& workspace, Settings settings, QWidget* window)
    : QDialog(window), m_workspace(workspace), m_settings(std::move(settings)),
      m_form(new FolderForm(m_settings.source.path == livePath ? QString() : toQt(m_settings.source.path),
                            workspace.preferences().value("folder").toString())) {
    setObjectName("folder-dialog");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Apply to Folder"));
    resize(720, 480);
    m_table->setObjectName("folder-summary");
    m_status->setObjectName("folder-status");
    m_problems->setObjectName("folder-problems");
    m_problems->setAccessibleName(tr("Failures and warnings"));
    m_problems->setReadOnly(true);
    m_progress->setTextVisible(false);

    auto* buttons = new QHBoxLayout;
    m_show = addButton(buttons, "folder-show", tr("Show the folder"),
                       [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(m_job.outputFolder)); });
    buttons->addStretch();
    m_replace = addButton(buttons, "folder-replace", tr("Replace"), [this] { run(); });
    m_apply = addButton(buttons, "folder-apply", tr("Apply"), [this] { check(); });
    m_cancel = addButton(buttons, "folder-cancel", {}, [this] { reject(); });

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_form, 3);
    layout->addWidget(m_table, 3);
    layout->addWidget(m_problems, 1);
    layout->addWidget(m_progress);
    layout->addWidget(m_status);
    layout->addLayout(buttons);
    enter(Phase::Choosing);
}

QPushButton* FolderDialog::addButton(QBoxLayout* line, const char* name, const QString& text,
                                     const std::function<void()>& act) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    // Return in a field must not start the work, let alone replace anything.
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, act);
    line->addWidget(button);
    return button;
}

void FolderDialog::enter(Phase phase, const QString& status, Tone tone) {
    m_phase = phase;
    const bool isDone = phase == Phase::Done;
    m_form->setVisible(!isDone);
    m_form->setEnabled(phase == Phase::Choosing);
    m_table->setVisible(isDone && m_table->columnCount() > 0);
    m_problems->setVisible(isDone && !m_problems->document()->isEmpty());
    m_progress->setVisible(phase == Phase::Running);
    m_show->setVisible(isDone);
    m_replace->setVisible(phase == Phase::Confirming);
    m_apply->setVisible(phase == Phase::Choosing);
    m_cancel->setText(isDone ? tr("Close") : phase == Phase::Confirming ? tr("Back") : tr("Cancel"));
    if (phase != Phase::Choosing)
        m_cancel->setFocus();
    m_status->setTone(status.isEmpty() ? Tone::Muted : tone);
    m_status->setText(
        status.isEmpty()
            ? tr("Each file is read with the current settings, and gets a figure and a row in summary.csv.")
            : status);
}

void FolderDialog::check() {
    try {
        m_job = m_form->job(m_settings);
    } catch (const Error& error) {
        return enter(Phase::Choosing, QString::fromUtf8(error.what()), Tone::Bad);
    }
    enter(Phase::Checking);
    const auto existing = std::make_shared<QStringList>();
    m_lane.start([existing, job = m_job](const Lane::Context&) { *existing = job.prepare(); },
                 [this, existing](const std::optional<Error>& failure) {
                     if (m_phase != Phase::Checking)
                         return;
                     if (failure)
                         return enter(Phase::Choosing, QString::fromUtf8(failure->what()), Tone::Bad);
                     if (existing->isEmpty())
                         return run();
                     const QString names =
                         existing->size() == 1
                             ? existing->front()
                             : tr("%1 and %2 more").arg(existing->back(), QString::number(existing->size() - 1));
                     enter(Phase::Confirming, tr("That folder already holds %1. Replace?").arg(names), Tone::Warning);
                 });
}

void FolderDialog::run() {
    try {
        m_run = std::make_unique<FolderRun>(m_job);
    } catch (const Error& error) {
        return enter(Phase::Choosing, QString::fromUtf8(error.what()), Tone::Bad);
    }
    m_hold = m_workspace.runner().scheduler().holdMeasurements();
    connect(m_run.get(), &FolderRun::advanced, this, &FolderDialog::showProgress);
    connect(m_run.get(), &FolderRun::finished, this, [this] { showResults(false); });
    m_run->start();
}

void FolderDialog::showProgress() {
    const int count = static_cast<int>(m_job.files.size());
    const int step = m_run->step();
    m_progress->setRange(0, count + 1);
    m_progress->setValue(step);
    enter(Phase::Running,
          step == count
              ? tr("Measuring all files for the summary…")
              : tr("Figure %1 of %2: %3").arg(step + 1).arg(count).arg(QFileInfo(m_job.files[step]).fileName()));
}

void FolderDialog::showResults(bool wasCancelled) {
    m_hold.reset();
    QFile summary(m_run->summaryPath());
    const bool hasSummary = !m_run->summaryPath().isEmpty() && summary.open(QIODevice::ReadOnly);
    if (hasSummary) {
        m_table->showCsv(QString::fromUtf8(summary.readAll()));
        const int wanted = std::min(m_table->horizontalHeader()->length() + 50, parentWidget()->width() - 40);
        const int more = std::max(0, wanted - width());
        setGeometry(geometry().adjusted(-more / 2, 0, more / 2, 0));
    }
    m_problems->setPlainText((m_run->failures() + m_run->warnings()).join('\n'));
    const QString saved = (hasSummary ? tr("Saved %1 of %2 figures and summary.csv in %3.")
                                      : tr("Saved %1 of %2 figures, and no summary, in %3."))
                              .arg(m_run->figureCount())
                              .arg(m_job.files.size())
                              .arg(QDir::cleanPath(m_job.outputFolder));
    enter(wasCancelled ? Phase::Choosing : Phase::Done, wasCancelled ? tr("Cancelled. %1").arg(saved) : saved,
          wasCancelled || !m_run->failures().isEmpty() ? Tone::Warning : Tone::Normal);
}

void FolderDialog::reject() {
    if (m_phase == Phase::Running) {
        showResults(true);
        m_run.reset();
    } else if (m_phase == Phase::Checking || m_phase == Phase::Confirming) {
        enter(Phase::Choosing);
    } else {
        QDialog::reject();
    }
}

} // namespace

void askToProcessFolder(Workspace& workspace, PlotGrid& grid, QWidget* window) {
    workspace.attempt([&] { (new FolderDialog(workspace, settingsForFolder(workspace, grid), window))->open(); });
}

} // namespace fftx
