#pragma once

#include "jobs/Result.h"
#include "settings/ViewSettings.h"

#include <fmt/ranges.h>

// What numpyScript() is put together from.
namespace fftx {

/// In ASCII, so that no encoding or line break can end the literal.
std::string pythonString(const std::string& text);

template <class Values>
std::string pythonTuple(const Values& values) {
    return fmt::format("({}{})", fmt::join(values, ", "), values.size() == 1 ? "," : "");
}

/// The weights along `axis`.
std::string pythonWindow(const WindowSpec& window);

/// From `spectrum`, what the magnitude plot shows.
std::string scriptLevels(const ViewSettings& view, const Result& result);

} // namespace fftx
