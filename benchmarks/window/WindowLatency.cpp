// Measures the window as a user meets it: the time from launch to the first picture, and the longest stall of the GUI
// thread while a plan compiles from an empty kernel cache. Arguments are settings, such as shape=4096x4096.
#include "settings/SettingFields.h"
#include "shell/MainWindow.h"

#include <QApplication>
#include <QProcess>
#include <QTemporaryDir>
#include <QTimer>
#include <fmt/format.h>

#include <chrono>
#include <clocale>

namespace fftx {
namespace {

constexpr const char* launchTimeVariable = "FFTX_LAUNCHED_AT_MS";

double steadyMilliseconds() {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// The measured program is a child of this one, so that loading its libraries counts too.
int launchMeasuredCopy(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const QTemporaryDir scratch;
    for (const char* variable :
         {"POCL_CACHE_DIR", "CUDA_CACHE_PATH", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        qputenv(variable, scratch.filePath(variable).toUtf8());
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv(launchTimeVariable, QByteArray::number(steadyMilliseconds(), 'f'));
    return QProcess::execute(QCoreApplication::applicationFilePath(), QCoreApplication::arguments().mid(1));
}

int measureWindow(int argc, char** argv) {
    const double launchedMs = qgetenv(launchTimeVariable).toDouble();
    const QApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C");
    SettingTexts texts;
    for (const QString& argument : QApplication::arguments().mid(1))
        texts.emplace_back(argument.section('=', 0, 0).toStdString(), argument.section('=', 1).toStdString());

    MainWindow window(settingsFromTexts(texts));
    window.resize(1280, 720);
    window.show();
    const JobRunner& runner = window.workspace().runner();

    std::optional<double> pictureMs;
    std::optional<double> deviceMs;
    double lastBeatMs = 0;
    double longestStallMs = 0;
    QTimer heartbeat;
    heartbeat.setTimerType(Qt::PreciseTimer);
    QObject::connect(&heartbeat, &QTimer::timeout, [&] {
        if (pictureMs) {
            longestStallMs = std::max(longestStallMs, steadyMilliseconds() - lastBeatMs);
        } else if (runner.outcome().exists() && window.grid().isSettled()) {
            window.repaint();
            pictureMs = steadyMilliseconds() - launchedMs;
        }
        lastBeatMs = steadyMilliseconds();
        if (!deviceMs && runner.outcome().route)
            deviceMs = lastBeatMs - launchedMs;
        if (runner.state() >= RunState::Done && (window.grid().isSettled() || runner.failure()))
            QApplication::exit();
    });
    heartbeat.start(2);
    QApplication::exec();

    const auto& route = runner.outcome().route;
    if (const auto& failure = runner.failure())
        throw Error(*failure);
    fmt::print("platform                 {}\n", QApplication::platformName().toStdString());
    fmt::print("device                   {}\n", route ? route->device : "none");
    fmt::print("first picture            {:.0f} ms after launch (target 1000)\n", pictureMs.value_or(NAN));
    fmt::print("device's result          {:.0f} ms after launch\n", deviceMs.value_or(NAN));
    fmt::print("longest stall            {:.0f} ms, from the first picture to the last measurement (target 50)\n",
               longestStallMs);
    return 0;
}

} // namespace
} // namespace fftx

int main(int argc, char** argv) {
    try {
        if (!qEnvironmentVariableIsSet(fftx::launchTimeVariable))
            return fftx::launchMeasuredCopy(argc, argv);
        const int status = fftx::measureWindow(argc, argv);
        fftx::Lane::waitForAll(std::chrono::seconds(10));
        return status;
    } catch (const fftx::Error& error) {
        fmt::print(stderr, "Error: {}\n", error.what());
        return 1;
    }
}
