#pragma once

#include "settings/SettingFields.h"

#include <QApplication>
#include <QTemporaryDir>

#include <clocale>
#include <optional>

namespace fftx {

/// Qt as the program sets it up, but with the user's preferences and recent work out of reach.
class BenchmarkApplication {
public:
    /// Qt keeps a reference to `argc`.
    BenchmarkApplication(int& argc, char** argv) {
        for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
            qputenv(variable, m_scratch.filePath(variable).toUtf8());
        m_application.emplace(argc, argv);
        std::setlocale(LC_NUMERIC, "C");
    }

    const QTemporaryDir& scratch() const { return m_scratch; }

private:
    QTemporaryDir m_scratch;
    std::optional<QApplication> m_application;
};

/// `texts`, followed by the program's NAME=VALUE arguments.
inline SettingTexts withArguments(SettingTexts texts) {
    for (const QString& argument : QApplication::arguments().mid(1))
        texts.emplace_back(argument.section('=', 0, 0).toStdString(), argument.section('=', 1).toStdString());
    return texts;
}

} // namespace fftx
