#include "Console.h"

#include "formats/OutputChecks.h"

#include <QString>

#include <cerrno>
#include <cstdio>

#if __has_include(<unistd.h>)
#include <fcntl.h>
#include <unistd.h>
#endif

namespace fftx {
namespace {

/// The first reason that stdout gave.
int stdoutFailure = 0;

bool steersTerminal(char16_t unit) {
    const bool reordersText = unit == 0x061C || unit == 0x200E || unit == 0x200F ||
                              (unit >= 0x2028 && unit <= 0x202E) || (unit >= 0x2066 && unit <= 0x2069);
    return reordersText || QChar::category(unit) == QChar::Other_Control;
}

/// In JSON's spelling, so that JSON keeps its meaning.
std::string inertText(std::string_view text, QStringView allowed) {
    QString shown;
    for (const QChar unit : QString::fromUtf8(text)) {
        if (steersTerminal(unit.unicode()) && !allowed.contains(unit))
            shown += QString::asprintf("\\u%04x", unit.unicode());
        else
            shown += unit;
    }
    return shown.toStdString();
}

void writeToConsole(std::FILE* stream, std::string_view text) {
    const bool isWritten = std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
    if (!isWritten && stream == stdout && stdoutFailure == 0)
        stdoutFailure = errno;
}

} // namespace

bool stderrIsTerminal() {
#if __has_include(<unistd.h>)
    return isatty(STDERR_FILENO) != 0;
#else
    return false;
#endif
}

void printText(std::string_view text) {
    writeToConsole(stdout, inertText(text, u"\n\t"));
}

void printLine(std::string_view line) {
    writeToConsole(stdout, inertText(line, {}) + '\n');
}

void printJson(Json object, const Json& more) {
    if (!more.empty())
        object.update(more);
    printText(object.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

void requireAllPrinted() {
    if (stdoutFailure != 0)
        throw Error(ErrorCode::Output,
                    fmt::format("The standard output cannot be written: {}.",
                                stdoutFailure == EBADF ? "it is closed" : writeFailureText(stdoutFailure)),
                    "Send it somewhere else.");
}

void printMessage(std::string_view text) {
    writeToConsole(stderr, inertText(text, u"\n\t") + '\n');
}

void printNote(std::string_view line) {
    writeToConsole(stderr, inertText(line, {}) + '\n');
}

void printWarnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings)
        writeToConsole(stderr, "Warning: " + inertText(warning, {}) + '\n');
}

void printStatus(std::string_view line) {
    // A line that wraps could not be erased.
    if (stderrIsTerminal())
        writeToConsole(stderr, "\r\x1b[K" + QString::fromStdString(inertText(line, {})).left(79).toStdString());
    else if (!line.empty())
        writeToConsole(stderr, inertText(line, {}) + '\n');
}

Progress consoleProgress() {
    // Only compiling and tuning take long enough to need explaining.
    return {{}, [last = std::string()](const std::string& activity, double) mutable {
                if (activity != last && (activity.starts_with("Compiling") || activity.starts_with("Tuning")))
                    printMessage(activity + "...");
                last = activity;
            }};
}

void occupyClosedStreams() {
#if __has_include(<unistd.h>)
    // open() takes the lowest free number. The direction is the wrong one, so that using the stream still fails.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
#endif
}

} // namespace fftx
