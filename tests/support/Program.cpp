#include "support/Program.h"

#include <QCoreApplication>
#include <QProcess>

namespace fftx {

std::string programPath() {
    return QCoreApplication::applicationDirPath().toStdString() + "/fft-explorer";
}

ProgramResult runProgram(const std::vector<std::string>& arguments,
                         const std::map<std::string, std::string>& environment) {
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    for (const auto& [name, value] : environment)
        variables.insert(QString::fromStdString(name), QString::fromStdString(value));
    QStringList words;
    for (const std::string& argument : arguments)
        words << QString::fromStdString(argument);

    QProcess process;
    process.setProcessEnvironment(variables);
    process.start(QString::fromStdString(programPath()), words);
    const bool ended = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

} // namespace fftx
