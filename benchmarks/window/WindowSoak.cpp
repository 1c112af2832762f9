// Makes seeded random actions in the real window, and fails on a crash, a hang or a stale picture. It prints the memory
// of the window and of its worker as it goes, which must level off.
#include "../BenchmarkApplication.h"
#include "Freshness.h"
#include "RandomUser.h"
#include "documents/Project.h"
#include "settings/HostName.h"
#include "settings/SettingFields.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QTest>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <csignal>

namespace fftx {
namespace {

constexpr int actionsBetweenChecks = 50;

/// As Linux reports it; zero elsewhere.
int residentMiB(std::int64_t process) {
    QFile status(QString("/proc/%1/status").arg(process));
    if (!status.open(QIODevice::ReadOnly))
        return 0;
    return QString(status.readAll()).section("VmRSS:", 1).section("kB", 0, 0).toInt() / 1024;
}

/// Settings that cannot run are undone, as a user would, so that the soak does not dwell on one error.
bool checkLatestPicture(MainWindow& window) {
    QUndoStack& history = window.workspace().store().history();
    bool hasPicture = checkFreshness(window);
    while (!hasPicture && history.canUndo()) {
        history.undo();
        hasPicture = checkFreshness(window);
    }
    return hasPicture;
}

void checkSaving(Settings settings) {
    const std::string path = QDir::current().filePath("soak.fftx").toStdString();
    const Project reopened = parseProject(formatProject({settings}, path), path);
    resolvePaths(settings, path);
    settings.device = withoutHost(settings.device);
    if (reopened.settings != settings)
        throw std::runtime_error("Lost work: the settings come back changed from a project.");
}

/// Returns whether all was well.
bool soak(MainWindow& window, RandomUser& user, int actions, bool isVerbose) {
    int pictures = 0;
    int faults = 0;
    std::vector<int> memory;
    fmt::print("actions  pictures compared  window MiB  worker MiB\n");
    for (int count = 1; count <= actions; ++count) {
        const QString done = user.act();
        if (isVerbose)
            fmt::print(stderr, "{} {}\n", count, done.toStdString());
        // Most actions land on work that is under way; some leave it time to reach its later steps.
        QTest::qWait(count % 23 == 0 ? 260 : count % 5 * 4);
        user.closeDialogs();
        if (count % actionsBetweenChecks != 0 && count != actions)
            continue;
        try {
            if (window.workspace().settings().source.path != livePath)
                checkSaving(window.workspace().settings());
            pictures += checkLatestPicture(window);
        } catch (const std::runtime_error& error) {
            ++faults;
            fmt::print("After action {}: {}\nSettings: {}\n", count, error.what(),
                       settingsToTexts(window.workspace().settings()));
        }
        fmt::print("{:>7} {:>18} {:>11} {:>11}\n", count, pictures,
                   memory.emplace_back(residentMiB(QApplication::applicationPid())),
                   residentMiB(window.workspace().runner().workerProcessId()));
        std::fflush(stdout);
    }
    if (const Index checks = std::ssize(memory); checks >= 20) {
        // One large figure or array more or less says nothing, so the ends are medians of a tenth of the run.
        const auto medianBefore = [&](Index end) {
            std::vector<int> part(memory.begin() + end - checks / 10, memory.begin() + end);
            std::ranges::sort(part);
            return part[part.size() / 2];
        };
        fmt::print("The window has {} MiB halfway, and {} MiB at the end\n", medianBefore(checks / 2),
                   medianBefore(checks));
    }
    fmt::print("{} faults\n", faults);
    return faults == 0 && pictures > 0;
}

int runSoak(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const BenchmarkApplication application(argc, argv);

    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addOptions({{"actions", "How many", "N", "10000"},
                       {"seed", "Of the random choices", "S", "1"},
                       {"no-opencl", "Hide the OpenCL drivers, so that nothing is compiled"},
                       {"verbose", "Print each action"}});
    parser.process(QApplication::arguments());
    if (parser.isSet("no-opencl"))
        qputenv("OCL_ICD_VENDORS", application.scratch().path().toUtf8());

    MainWindow window(settingsFromTexts({{"generate", "disc"}, {"shape", "48x64"}}));
    window.resize(1280, 720);
    window.show();
    RandomUser user(window, parser.value("seed").toUInt(), application.scratch().path());
    return soak(window, user, parser.value("actions").toInt(), parser.isSet("verbose")) ? 0 : 1;
}

} // namespace
} // namespace fftx

int main(int argc, char** argv) {
    std::signal(SIGPIPE, SIG_IGN); // The window may close a pipe that is being fed.
    const int status = fftx::runSoak(argc, argv);
    fftx::Lane::waitForAll(std::chrono::minutes(1));
    return status;
}
