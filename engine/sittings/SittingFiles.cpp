#include "sittings/SittingFiles.h"

#include "bench/ResultsFile.h"
#include "documents/Document.h"
#include "formats/Save.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QUuid>

namespace fftx {
namespace {

/// A file has two lines of JSON: the summary, so that the list is quick to read, and then a project with more keys.
constexpr DocumentKind sittingKind{"sitting", 1, "Choose another from the list."};
constexpr int mostSittingsOfAKind = 20;
constexpr qint64 mostBytesOfSittingPins = qint64(4) << 30;

QString sittingPath(const QString& id, const char* ending = ".sitting") {
    return sittingsFolder() + '/' + id + ending;
}

QString sittingPinPath(const QString& id) {
    return sittingPath(id, ".pin.fftx");
}

std::vector<std::string> contentsOfSitting(const Sitting& sitting) {
    const Settings& settings = sitting.project.settings;
    std::vector<std::string> contents;
    for (const auto& [name, isThere] :
         {std::pair("mask", hasMask(settings)),
          {"own signal", hasOwnSignal(settings)},
          {"code", settings.transform.hasCustomCode() || !sitting.unappliedCode.isEmpty()},
          {"pin", !sitting.project.pins.empty()},
          {"benchmarks", sitting.benchmarks != nullptr}}) {
        if (isThere)
            contents.emplace_back(name);
    }
    return contents.empty() ? std::vector<std::string>{"settings"} : contents;
}

std::string subjectOfSitting(const Sitting& sitting) {
    if (sitting.isOnlyBenchmarks)
        return "earlier sweep, " + nameOf(sitting.benchmarks->front().preset);
    const SourceSettings& source = sitting.project.settings.source;
    return source.path.empty() ? source.generator.name
                               : QFileInfo(QString::fromStdString(source.path)).fileName().toStdString();
}

std::string textOfSitting(const Sitting& sitting, qint64 savedMs) {
    const DocumentJson summary{{"format", sittingKind.formatName()},
                               {"version", sittingKind.version},
                               {"saved_ms", savedMs},
                               {"subject", subjectOfSitting(sitting)},
                               {"contents", contentsOfSitting(sitting)}};
    DocumentJson body = projectJson(sitting.project, {});
    body["page"] = sitting.page.toStdString();
    body["only_benchmarks"] = sitting.isOnlyBenchmarks;
    for (const QString& code : sitting.unappliedCode)
        body["unapplied_code"].push_back(code.toStdString());
    if (sitting.benchmarks) {
        for (const BenchResults& run : *sitting.benchmarks)
            body["benchmarks"].push_back({{"origin", run.origin}, {"results", documentText(benchJson(run))}});
    }
    return documentText(summary) + '\n' + documentText(body) + '\n';
}

/// Unset for a file that is damaged, or from a newer version. It stays where it is.
std::optional<SittingSummary> readSittingSummary(const QString& id) {
    QFile file(sittingPath(id));
    if (!file.open(QIODevice::ReadOnly))
        return std::nullopt;
    try {
        const DocumentJson json = sittingKind.parse(file.readLine(1 << 16).toStdString());
        SittingSummary summary{id, json.at("saved_ms").get<qint64>(),
                               QString::fromStdString(json.at("subject").get<std::string>())};
        for (const DocumentJson& content : json.at("contents"))
            summary.contents.append(QString::fromStdString(content.get<std::string>()));
        return summary;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

/// Each kind of content has its own allowance, so that no amount of browsing or sweeping pushes out a mask.
void deleteOutnumberedSittings(std::vector<SittingSummary>& newestFirst) {
    std::map<QString, int> counts;
    qint64 pinBytes = 0;
    std::vector<SittingSummary> kept;
    for (const SittingSummary& summary : newestFirst) {
        bool isWanted = false;
        for (const QString& content : summary.contents) {
            const bool hasRoom = content != "pin" || pinBytes < mostBytesOfSittingPins;
            isWanted = (++counts[content] <= mostSittingsOfAKind && hasRoom) || isWanted;
        }
        if (isWanted) {
            pinBytes += QFileInfo(sittingPinPath(summary.id)).size();
            kept.push_back(summary);
        } else {
            QFile::remove(sittingPinPath(summary.id));
            QFile::remove(sittingPath(summary.id));
        }
    }
    newestFirst = kept;
}

/// A lock goes stale when its process ends, never by age.
bool claimSittingLock(QLockFile& lock) {
    lock.setStaleLockTime(0);
    return lock.isLocked() || lock.tryLock();
}

} // namespace

bool hasMask(const Settings& settings) {
    return !settings.filter.strokes.empty() || settings.filter.shapes != MaskShapes();
}

bool hasOwnSignal(const Settings& settings) {
    const GeneratorSpec& generator = settings.source.generator;
    return generator.text.has_value() || !generator.added.empty() || !settings.source.editedBins.empty();
}

QString sittingsFolder() {
    return QString::fromStdString(userDataFolder("sittings"));
}

SittingWriter::SittingWriter() : SittingWriter(QUuid::createUuid().toString(QUuid::Id128)) {}

SittingWriter::SittingWriter(const QString& id) : m_id(id), m_lock(sittingPath(id, ".lock")) {}

void SittingWriter::write(const Sitting& sitting, qint64 savedMs) {
    QDir().mkpath(sittingsFolder());
    claimSittingLock(m_lock);
    const std::string text = textOfSitting(sitting, savedMs);
    writeAtomically(sittingPath(m_id).toStdString(),
                    [&](QIODevice& file) { file.write(text.data(), std::ssize(text)); });

    const Project& project = sitting.project;
    const auto isWritten = [](const Pin& pin, const std::optional<WeakResult>& written) {
        return written ? pin.result && pin.result == written->lock() : !pin.result;
    };
    if (m_writtenPins && std::ranges::equal(project.pins, *m_writtenPins, isWritten))
        return;
    m_writtenPins.reset();
    try {
        if (hasPinnedResults(project))
            saveProject(sittingPinPath(m_id).toStdString(), pinnedResultsOf(project));
        else
            QFile::remove(sittingPinPath(m_id));
    } catch (const Error&) {
        // Older pins must not pass for these.
        QFile::remove(sittingPinPath(m_id));
        throw;
    }
    auto& written = m_writtenPins.emplace();
    for (const Pin& pin : project.pins)
        written.push_back(pin.result ? std::optional<WeakResult>(pin.result) : std::nullopt);
}

Sitting readSitting(const QString& id) {
    const std::string path = sittingPath(id).toStdString();
    const std::string text = sittingKind.readText(path);
    Sitting sitting;
    try {
        DocumentJson body = parseProjectJson(std::string_view(text).substr(text.find('\n') + 1));
        sitting.project = projectFromJson(body, path);
        sitting.page = QString::fromStdString(body.at("page").get<std::string>());
        sitting.isOnlyBenchmarks = body.at("only_benchmarks").get<bool>();
        for (const DocumentJson& code : body["unapplied_code"])
            sitting.unappliedCode.append(QString::fromStdString(code.get<std::string>()));
        std::vector<BenchResults> runs;
        for (const DocumentJson& run : body["benchmarks"]) {
            runs.push_back(parseBenchJson(run.at("results").get<std::string>()));
            run.at("origin").get_to(runs.back().origin);
        }
        if (!runs.empty())
            sitting.benchmarks = std::make_shared<std::vector<BenchResults>>(std::move(runs));
    } catch (const DocumentJson::exception& error) {
        throw sittingKind.damaged(error.what());
    }
    try {
        takePinnedResults(sitting.project, readProject(sittingPinPath(id).toStdString()).value_or(Project()));
    } catch (const Error&) {
        // The rest is still worth having. Any pin is then recomputed, and says so.
        return sitting;
    }
    return sitting;
}

std::vector<SittingSummary> listSittings() {
    std::vector<SittingSummary> list;
    for (const QFileInfo& file : QDir(sittingsFolder()).entryInfoList({"*.sitting"}, QDir::Files)) {
        const QString id = file.completeBaseName();
        QLockFile lock(sittingPath(id, ".lock"));
        const bool hasLock = QFile::exists(lock.fileName());
        if (hasLock && !claimSittingLock(lock))
            continue;
        if (std::optional<SittingSummary> summary = readSittingSummary(id)) {
            summary->wasInterrupted = hasLock;
            list.push_back(*summary);
        }
    }
    std::ranges::sort(list, std::greater<>(), &SittingSummary::savedMs);
    deleteOutnumberedSittings(list);
    return list;
}

void adoptPreviousWork(const QString& projectText) {
    // Two windows that start together then make one entry.
    const QByteArray id = QCryptographicHash::hash(projectText.toUtf8(), QCryptographicHash::Blake2b_160).toHex();
    SittingWriter(QString::fromLatin1(id)).write({parseProject(projectText.toStdString(), {})}, 0);
}

QStringList adoptRecoveryFiles() {
    QStringList ids;
    const QDir folder(QString::fromStdString(userDataFolder("recovery")));
    for (const QFileInfo& file : folder.entryInfoList({"*.fftx"}, QDir::Files)) {
        QLockFile lock(file.filePath() + ".lock");
        if (!claimSittingLock(lock))
            continue;
        try {
            const Project project = readProject(file.filePath().toStdString()).value_or(Project());
            SittingWriter(file.completeBaseName()).write({project}, file.lastModified().toMSecsSinceEpoch());
        } catch (const Error&) {
            continue;
        }
        QFile::remove(file.filePath());
        ids.append(file.completeBaseName());
    }
    return ids;
}

} // namespace fftx
