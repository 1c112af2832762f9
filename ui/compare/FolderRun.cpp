#include "compare/FolderRun.h"

#include "documents/Project.h"
#include "documents/SettingWords.h"
#include "formats/InputFile.h"

#include <QCoreApplication>
#include <QDir>
#include <QSet>

#include <algorithm>

namespace fftx {
namespace {

constexpr const char* folderSettingsName = "settings.fftx";

QString inWindowWords(const QString& message) {
    return QString::fromStdString(withoutFlags(message.trimmed().toStdString()));
}

} // namespace

QStringList FolderJob::outputNames() const {
    QStringList names;
    // Some disks do not tell capitals from small letters.
    QSet<QString> taken;
    for (const QString& file : files) {
        // The command would read "{name}" as a placeholder.
        const QString stem = QFileInfo(file).completeBaseName().replace("{name}", "(name)") + "-spectrum";
        QString name = stem;
        for (int number = 2; taken.contains(name.toLower()); ++number)
            name = stem + '-' + QString::number(number);
        taken.insert(name.toLower());
        names << name + '.' + format;
    }
    return names << "summary.csv";
}

std::vector<std::string> FolderJob::inputs() const {
    std::vector<std::string> paths = filesIn(settings);
    for (const QString& file : files)
        paths.push_back(file.toStdString());
    return paths;
}

QStringList FolderJob::prepare() const {
    if (!QDir().mkpath(outputFolder))
        throw notWritten(outputFolder.toStdString(), "it cannot be made a folder");
    const QDir folder(outputFolder);
    std::vector<std::string> outputs;
    QStringList existing;
    for (const QString& name : outputNames()) {
        outputs.push_back(folder.filePath(name).toStdString());
        if (folder.exists(name))
            existing << name;
    }
    const ProtectedInputs protection(inputs());
    checkOutputs(outputs);
    return existing;
}

FolderRun::FolderRun(FolderJob job) : m_job(std::move(job)), m_outputs(m_job.outputNames()) {
    if (!m_scratch.isValid())
        throw notWritten(QDir::tempPath().toStdString(), m_scratch.errorString().toStdString());
    saveProject(m_scratch.filePath(folderSettingsName).toStdString(), {m_job.settings});
    m_process.setProgram(QCoreApplication::applicationDirPath() + "/fft-explorer");
    m_process.setWorkingDirectory(m_job.outputFolder);
    m_process.setStandardInputFile(QProcess::nullDevice());
    m_process.setStandardOutputFile(QProcess::nullDevice());
    // Queued, as the next step starts this very process again.
    connect(
        &m_process, &QProcess::finished, this,
        [this](int, QProcess::ExitStatus status) { endStep(status == QProcess::NormalExit); }, Qt::QueuedConnection);
    connect(
        &m_process, &QProcess::errorOccurred, this,
        [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart)
                endStep(false);
        },
        Qt::QueuedConnection);
}

FolderRun::~FolderRun() {
    m_process.disconnect(this);
    // Outputs are written atomically, so none is left half done.
    m_process.kill();
    m_process.waitForFinished();
}

void FolderRun::startStep() {
    const QString output = "./" + m_outputs[m_step];
    QStringList arguments = m_step < m_job.files.size()
                                ? QStringList{"plot", m_job.files[m_step], "-o", output}
                                : QStringList{"spectrum"} + m_job.files + QStringList{"--summary", output};
    // Any code in the settings is what the user already runs in the window.
    arguments << "--project" << m_scratch.filePath(folderSettingsName) << "--trust-code";
    m_earlierModifiedMs = modificationTimeMs(QDir(m_job.outputFolder).filePath(output).toStdString());
    m_process.setArguments(arguments);
    m_process.start();
    emit advanced();
}

void FolderRun::endStep(bool hasExited) {
    const bool isSummary = m_step == m_job.files.size();
    const QString output = QDir(m_job.outputFolder).filePath(m_outputs[m_step]);
    const QString subject = isSummary ? m_outputs[m_step] : QFileInfo(m_job.files[m_step]).fileName();
    const QString said = '\n' + QString::fromUtf8(m_process.readAllStandardError());
    // The status is not zero either for a figure of data with NaN, or a summary with a failed row.
    const Index modifiedMs = modificationTimeMs(output.toStdString());
    const bool isWritten =
        hasExited && modifiedMs != 0 && (m_process.exitCode() == 0 || modifiedMs != m_earlierModifiedMs);
    if (!isWritten) {
        const QString reason = hasExited ? inWindowWords(said.section("\nError: ", -1)) : m_process.errorString() + '.';
        m_failures << subject + ": " + reason +
                          (modifiedMs != 0 ? ' ' + tr("%1 is still the earlier file.").arg(m_outputs[m_step]) : "");
    } else if (isSummary) {
        m_summaryPath = output;
        // A file may give a figure and still not a measurement.
        for (const QString& file : m_job.files) {
            const QString name = QFileInfo(file).fileName() + ": ";
            const QString reason = said.section("\nError: " + file + ": ", 1, 1).section('\n', 0, 0);
            const auto isReported = [&](const QString& line) { return line.startsWith(name); };
            if (!reason.isEmpty() && std::ranges::none_of(m_failures, isReported))
                m_failures << name + inWindowWords(reason);
        }
    } else {
        ++m_figureCount;
        for (const QString& line : said.split('\n')) {
            if (line.startsWith("Warning: "))
                m_warnings << subject + ": " + inWindowWords(line.section(' ', 1));
        }
    }
    if (isSummary) {
        emit finished();
        return;
    }
    ++m_step;
    startStep();
}

} // namespace fftx
