#pragma once

#include "formats/Save.h"
#include "support/Program.h"

#include <QFile>
#include <QProcess>
#include <QTemporaryDir>
#include <gmock/gmock.h>

#include <cmath>

namespace fftx {

/// Runs the program as a user's script would, in a folder of its own.
class CommandTest : public testing::Test {
protected:
    /// In the script, `fx` is the program.
    ProgramResult shell(const std::string& script) const {
        QProcess process;
        process.setWorkingDirectory(m_folder.path());
        process.start("sh", {"-c", QString::fromStdString(R"(fx() { "$0" "$@"; }; )" + script),
                             QString::fromStdString(programPath())});
        process.waitForFinished(-1);
        return {process.exitCode(), process.readAllStandardOutput().toStdString(),
                process.readAllStandardError().toStdString()};
    }

    std::string path(const std::string& name) const { return m_folder.path().toStdString() + '/' + name; }
    std::string contents(const std::string& name) const {
        QFile file(QString::fromStdString(path(name)));
        return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "missing";
    }
    void write(const std::string& name, const std::string& text) const {
        writeAtomically(path(name), [&](QIODevice& file) { file.write(text.data(), std::ssize(text)); });
    }
    /// Values that hardly compress, under any name.
    void writeArray(const std::string& name, const Shape& shape) const {
        const Array values = Array::uninitialized(DType::Float32, shape);
        for (Index i = 0; i < values.size(); ++i)
            values.data<float>()[i] = static_cast<float>(std::sin(static_cast<double>(i * i)) / 2);
        saveNpy(path(name), values);
    }

private:
    QTemporaryDir m_folder;
};

} // namespace fftx
