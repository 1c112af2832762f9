#pragma once

#include "settings/SettingFields.h"

namespace fftx {

/// One way to read a file, and the settings that choose it.
struct Reading {
    /// For a button: "Milliseconds".
    std::string label;
    SettingTexts settings;
};

/// A file can mean several things. The message names the cause and the option; the window offers each reading.
class AmbiguousFile : public Error {
public:
    AmbiguousFile(const Error& error, std::vector<Reading> readings) : Error(error), m_readings(std::move(readings)) {}

    const std::vector<Reading>& readings() const { return m_readings; }

private:
    std::vector<Reading> m_readings;
};

} // namespace fftx
