#pragma once

#include "formats/OutputChecks.h"
#include "settings/Settings.h"

#include <QProcess>
#include <QTemporaryDir>

namespace fftx {

/// One set of settings for many files.
struct FolderJob {
    Settings settings;
    /// Absolute paths.
    QStringList files;
    QString outputFolder;
    /// "png", "svg" or "pdf".
    QString format;

    /// In the output folder: a figure for each file, and last the summary.
    QStringList outputNames() const;
    std::vector<std::string> inputs() const;
    /// Makes the output folder, and returns the names that are in it already. Throws if an output is an input or
    /// cannot be written. It blocks.
    QStringList prepare() const;
};

/// Runs `plot` on each file and then `spectrum` on all, one child process at a time, so that the results are the
/// commands' own and no file can take the window down. Destroying it stops the work.
class FolderRun : public QObject {
    Q_OBJECT

public:
    /// Throws Error.
    explicit FolderRun(FolderJob job);
    ~FolderRun() override;

    void start() { startStep(); }

    const FolderJob& job() const { return m_job; }
    /// The step under way: a file's index, or the number of files for the summary.
    int step() const { return m_step; }
    int figureCount() const { return m_figureCount; }
    /// Empty unless this run has written it.
    const QString& summaryPath() const { return m_summaryPath; }
    /// A line for each failure and each warning, under the file's name.
    const QStringList& failures() const { return m_failures; }
    const QStringList& warnings() const { return m_warnings; }

signals:
    void advanced();
    void finished();

private:
    void startStep();
    void endStep(bool hasExited);

    FolderJob m_job;
    QStringList m_outputs;
    /// Holds the settings as a project.
    QTemporaryDir m_scratch;
    int m_step = 0;
    int m_figureCount = 0;
    /// Of the step's output before it began.
    Index m_earlierModifiedMs = 0;
    QString m_summaryPath;
    QStringList m_failures;
    QStringList m_warnings;
    QProcess m_process;
};

} // namespace fftx
