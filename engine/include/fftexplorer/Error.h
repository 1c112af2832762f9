#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace fftx {

enum class ErrorCode {
    Usage,       ///< The request is malformed or contradicts itself.
    BadData,     ///< A file is missing, damaged or of an unknown kind.
    Unsupported, ///< The device or library cannot do this.
    TooLarge,    ///< It does not fit in memory, or passes a stated limit.
    Device,      ///< The driver or the FFT library failed.
    UserCode,    ///< Custom device code does not compile.
    Output,      ///< A file could not be written.
    Crashed,     ///< The worker process died.
    Cancelled,
};

/// The one exception type of the engine: what failed, and what to try.
class Error : public std::runtime_error {
public:
    Error(ErrorCode code, const std::string& problem, std::string advice = {})
        : std::runtime_error(advice.empty() ? problem : problem + " " + advice), m_code(code), m_problem(problem),
          m_advice(std::move(advice)) {}

    ErrorCode code() const { return m_code; }
    const std::string& problem() const { return m_problem; }
    const std::string& advice() const { return m_advice; }

private:
    ErrorCode m_code;
    std::string m_problem;
    std::string m_advice;
};

} // namespace fftx
