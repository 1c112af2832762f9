#include "Commands.h"
#include "compare/OverlayFiles.h"
#include "live/FileOrigins.h"
#include "shell/MainWindow.h"

#include <QApplication>

#include <cstdlib>

namespace fftx {
namespace {

int runWindow(const Invocation& invocation) {
    QApplication::setDesktopFileName("fft-explorer");
    {
        Settings settings = invocation.settings;
        std::vector<std::string> files = invocation.operands;
        std::optional<LiveOrigin> pipe = pipeNamed(settings.source.path);
        if (pipe)
            settings.source.path = livePath;
        else if (files.size() > 1)
            settings.source.path = (files = withReadableFirst(files, settings.source)).front();
        MainWindow window(settings);
        window.workspace().opener().setTyped(invocation.given);
        if (files.size() > 1)
            window.workspace().pin().addFiles({files.begin() + 1, files.end()});
        if (pipe)
            window.workspace().live().openPipe(*std::exchange(pipe, std::nullopt), settings.source);
        else if (settings.source == SourceSettings{})
            window.greetOnFirstStart();
        window.show();
        QApplication::exec();
    }
    // The window is gone, and every file is saved once this returns. A thread that is still inside a long FFTW call
    // has nothing to keep, but static destructors must not run under it.
    if (!Lane::waitForAll(std::chrono::seconds(2)))
        std::_Exit(ExitDone);
    return ExitDone;
}

} // namespace

Command windowCommand() {
    return {{},
            "Shows the spectrum of your data, how fast your device computed it, and how wrong it is",
            Operands::OptionalFiles,
            {SettingGroup::Source, SettingGroup::Prepare, SettingGroup::Transform, SettingGroup::Device,
             SettingGroup::View, SettingGroup::Figure, SettingGroup::Filter},
            {},
            QtMode::Display,
            runWindow};
}

} // namespace fftx
