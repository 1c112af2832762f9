#pragma once

#include "core/Dataset.h"

#include <functional>
#include <string>

class QIODevice;

namespace fftx {

/// Replaces the file only once `write` has returned and every byte is stored. Throws ErrorCode::Output.
void writeAtomically(const std::string& path, const std::function<void(QIODevice&)>& write);

/// Keeps F order if the array is packed so.
void saveNpy(const std::string& path, const Array& array);

/// One pixel per element of a real 2D array, as 16-bit grey: `black` becomes 0 and `white` 65535. NaN is black.
void savePng16(const std::string& path, const Array& image, double black, double white);

/// One 32-bit float pixel per element of a real 2D array. The pixel size is recorded as ImageJ does it.
void saveFloatTiff(const std::string& path, const Array& image, const Axis& y = {}, const Axis& x = {});

/// `frames` is packed float64 of shape (samples, channels). WAV holds 32-bit floats; FLAC clips them to 24 bits.
void saveSound(const std::string& path, const Array& frames, int rateHz, bool asFlac);

} // namespace fftx
