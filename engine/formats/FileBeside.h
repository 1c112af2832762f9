#pragma once

#include "formats/InputFile.h"

#include <optional>

namespace fftx {

/// The file that `file` names by a path from its own folder, if it can be read. Metadata must not lead out of the
/// folder of the file that the user opened, which is `opened` where that is another.
std::optional<InputFile> fileBeside(const InputFile& file, const std::string& stated, const std::string& opened = {});

} // namespace fftx
