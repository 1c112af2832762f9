#pragma once

#include "core/Source.h"
#include "formats/instruments/EdfHeader.h"

namespace fftx {

/// The physical values of channels that share a rate: (samples), or (samples, channels).
std::shared_ptr<Source> edfSource(const InputFile& file, const EdfHeader& header, std::vector<EdfSignal> channels,
                                  const Shape& shape);

} // namespace fftx
