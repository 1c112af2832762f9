#pragma once

#include "formats/FileFormat.h"

namespace fftx {

OpenedFile openSigmfPair(const OpenRequest& request, const InputFile& meta, const InputFile& data);

} // namespace fftx
