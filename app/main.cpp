#include "CommandFiles.h"
#include "CommandLine.h"
#include "Commands.h"
#include "formats/OutputChecks.h"
#include "formats/StandardInput.h"
#include "theme/Theme.h"
#include "worker/WorkerPipeline.h"

#include <QApplication>

#include <clocale>
#include <csignal>

namespace fftx {
namespace {

std::unique_ptr<QCoreApplication> makeApplication(QtMode mode, int& argc, char** argv) {
    QCoreApplication::setOrganizationName("fft-explorer");
    QCoreApplication::setApplicationName("fft-explorer");
    QCoreApplication::setApplicationVersion(FFTX_VERSION);
    if (mode == QtMode::Offscreen)
        qputenv("QT_QPA_PLATFORM", "offscreen");
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString& text) {
        // Servers have no XDG_RUNTIME_DIR, which Qt would complain of on every run though figures need none.
        if (!text.contains("XDG_RUNTIME_DIR"))
            printMessage(text.toStdString());
    });
    auto application = mode == QtMode::Core ? std::make_unique<QCoreApplication>(argc, argv)
                                            : std::unique_ptr<QCoreApplication>(new QApplication(argc, argv));
    if (mode != QtMode::Core)
        applyTypeface();
    // Qt has just adopted the user's locale, in which C libraries would read and write decimal commas.
    std::setlocale(LC_NUMERIC, "C");
    return application;
}

int runProgram(const std::vector<std::string>& arguments, char** argv) {
    int qtArgumentCount = 1; // Qt would take some of our flags for its own.
    if (arguments.size() == 1 && arguments[0] == workerCommand) {
        const QCoreApplication application(qtArgumentCount, argv);
        return runWorker();
    }
    const std::vector<Command> commands = allCommands();
    const ParsedCommandLine parsed = parseCommandLine(commands, arguments);
    if (parsed.command == nullptr)
        return ExitDone;
    const auto application = makeApplication(parsed.command->qtMode, qtArgumentCount, argv);
    if (parsed.command->qtMode == QtMode::Display) // The window protects whatever it has open.
        return parsed.command->run(parsed.invocation);
    letSshAskOnTerminal();
    std::vector<std::string> paths = inputsOf(*parsed.command, parsed.invocation);
    const bool readsStandardInput = std::ranges::count(paths, "-") > 0;
    if (readsStandardInput)
        paths.emplace_back("/dev/stdin"); // It may be a file.
    const ProtectedInputs inputs(std::move(paths));
    checkOutputs(outputsOf(*parsed.command, parsed.invocation));
    if (readsStandardInput)
        spoolStandardInput(parsed.invocation.settings.source, consoleProgress());
    return parsed.command->run(parsed.invocation);
}

} // namespace
} // namespace fftx

int main(int argc, char** argv) {
    fftx::occupyClosedStreams();
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN); // A limit on the size of files then fails the write, like a full disk.
#endif
    try {
        const int status = fftx::runProgram({argv + 1, argv + argc}, argv);
        fftx::requireAllPrinted();
        return status;
    } catch (const fftx::Error& error) {
        fftx::printMessage(std::string("Error: ") + error.what());
        return error.code() == fftx::ErrorCode::Usage ? fftx::ExitUsage : fftx::ExitFailed;
    } catch (const std::exception& error) {
        fftx::printMessage(std::string("Error: ") + error.what());
        return fftx::ExitFailed;
    }
}
