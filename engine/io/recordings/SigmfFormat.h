#pragma once

#include "io/FileFormat.h"

namespace fftx {

OpenedFile openSigmfPair(const OpenRequest& request, const InputFile& meta, const InputFile& data);

} // namespace fftx
