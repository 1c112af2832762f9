#pragma once

#include <fftexplorer/Array.h>

#include <functional>
#include <string>

class QIODevice;

namespace fftx {

/// Replaces the file only once `write` has returned and every byte is stored. Throws ErrorCode::Output.
void writeAtomically(const std::string& path, const std::function<void(QIODevice&)>& write);

/// Keeps F order if the array is packed so.
void saveNpy(const std::string& path, const Array& array);

} // namespace fftx
