#pragma once

#include "core/Dataset.h"
#include "core/Source.h"

#include <functional>
#include <string>

class QIODevice;

namespace fftx {

/// Replaces the file only once `write` has returned and every byte is stored. Throws ErrorCode::Output.
void writeAtomically(const std::string& path, const std::function<void(QIODevice&)>& write);

/// Throws ErrorCode::Output if a large file of that size would not fit, rather than after filling the disk.
void requireRoomOnDisk(const std::string& path, double bytes);

BlockProducer asOneBlock(Array values);

/// Keeps F order if the array is packed so.
void saveNpy(const std::string& path, const Array& array);
/// In the type of the first block. The blocks may come in any order.
void saveNpy(const std::string& path, const Shape& shape, Order order, const BlockProducer& blocks);

/// One pixel per element of a real 2D array, as 16-bit grey: `black` becomes 0 and `white` 65535. NaN is black.
void savePng16(const std::string& path, const Array& image, double black, double white);

/// One 32-bit float pixel per element of a real 2D array. The pixel size is recorded as ImageJ does it.
void saveFloatTiff(const std::string& path, const Array& image, const Axis& y = {}, const Axis& x = {});

/// `frames` is packed float64 of shape (samples, channels). WAV holds 32-bit floats; FLAC clips them to 24 bits.
void saveSound(const std::string& path, const Array& frames, int rateHz, bool asFlac);
/// The same from blocks of whole frames in order, which may be float32 too. A WAV of 4 GB or more is RF64.
/// `radioChunk` is what a WAV of I and Q gets as its "auxi" chunk.
void saveSound(const std::string& path, const Shape& shape, const BlockProducer& frames, int rateHz, bool asFlac,
               std::string radioChunk = {});

} // namespace fftx
