#pragma once

#include "jobs/FilterJob.h"
#include "jobs/Result.h"
#include "pipeline/Reports.h"
#include "settings/SettingFields.h"

// Ways to repeat a result outside the window. `program` is how the user's computer starts fft-explorer.
namespace fftx {

/// The bare name if the shell would find the running program, so that what is copied also works on other computers.
std::string programForCopies();

/// One word for a POSIX shell, whatever the text holds.
std::string shellQuoted(std::string_view text);
/// The file, then "--name=value" for each setting of these groups that is not at its default. Not quoted.
std::vector<std::string> commandArguments(const Settings& settings, const std::vector<SettingGroup>& groups);

std::string quotedCommandLine(const std::string& program, const std::string& command,
                              const std::vector<std::string>& arguments, const std::string& output);

/// Shell commands that write spectrum.npy and figure.png.
std::string transformCommandLine(const Settings& settings, const std::string& program, bool mendsGaps = false);
std::string plotCommandLine(const Settings& settings, const std::string& program,
                            const std::vector<std::string>& more = {});
/// One that writes filtered.npy.
std::string filterCommandLine(Settings settings, const std::string& program);

/// Python that leaves the transform in `spectrum`, and what the magnitude plot shows of it in `levels`. Throws
/// ErrorCode::Unsupported for custom device code.
std::string numpyScript(const Settings& settings, const Result& result, const std::string& program);
/// What the plots show and that script does not compute: "the radial average". Empty if there is nothing. Both take a
/// view as methodsSentence() does.
std::string leftOutOfScript(const ViewSettings& view);

/// Whole C++ programs that run the job's transform on noise of its prepared shape, and check the result. One uses our
/// library. The other uses clFFT alone, and throws ErrorCode::Unsupported, with the cause, where that cannot do it.
std::string libraryProgram(const Job& job, const ResolvedJob& resolved);
std::string clFftProgram(const Job& job, const ResolvedJob& resolved);

/// For the methods section of a paper. The view must list the plots on screen, and ask for a sum or a difference only
/// if they show one.
std::string methodsSentence(const Settings& settings, const Result& result, const RouteReport& route,
                            const std::optional<ErrorReport>& error, const Inventory& inventory);
/// The same for a filter that has run.
std::string filterMethodsSentence(const Settings& settings, const FilterJob& job, const FilterReport& report,
                                  const Inventory& inventory);

} // namespace fftx
