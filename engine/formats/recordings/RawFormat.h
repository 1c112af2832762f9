#pragma once

#include "formats/FileFormat.h"
#include "formats/RawSource.h"

namespace fftx {

/// Takes rawTypeNames(), SigMF's "ci16" and "rf32", and NumPy's "uint16" and "complex64".
std::optional<StoredType> parseRawType(std::string_view name);

/// The same, but throws ErrorCode::Usage for any other name.
StoredType rawTypeNamed(const std::string& name);

/// Bare samples from `offset` on. An empty shape takes them all, as one signal.
OpenedFile openSamples(std::string format, const InputFile& file, const StoredType& type, Index offset, Shape shape,
                       Index trailingBytes = 0);

} // namespace fftx
