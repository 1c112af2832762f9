#include "formats/Save.h"

#include <QIODevice>
#include <fmt/format.h>
#include <sndfile.h>

namespace fftx {
namespace {

SF_VIRTUAL_IO soundDeviceAccess() {
    static constexpr auto device = [](void* pointer) { return static_cast<QIODevice*>(pointer); };
    return {[](void* to) -> sf_count_t { return device(to)->size(); },
            [](sf_count_t offset, int whence, void* to) -> sf_count_t {
                offset += whence == SEEK_CUR ? device(to)->pos() : whence == SEEK_END ? device(to)->size() : 0;
                return device(to)->seek(offset) ? offset : -1;
            },
            [](void*, sf_count_t, void*) -> sf_count_t { return 0; },
            [](const void* bytes, sf_count_t count, void* to) -> sf_count_t {
                return device(to)->write(static_cast<const char*>(bytes), count);
            },
            [](void* to) -> sf_count_t { return device(to)->pos(); }};
}

} // namespace

void saveSound(const std::string& path, const Array& frames, int rateHz, bool asFlac) {
    saveSound(path, frames.shape(), asOneBlock(frames), rateHz, asFlac);
}

void saveSound(const std::string& path, const Shape& shape, const BlockProducer& frames, int rateHz, bool asFlac,
               std::string radioChunk) {
    const double waveBytes = double(elementCount(shape)) * sizeof(float);
    if (!asFlac)
        requireRoomOnDisk(path, waveBytes);
    else if (shape[0] >= Index(1) << 36)
        throw Error(ErrorCode::Output, fmt::format("FLAC cannot count {} samples.", shape[0]), "Save it as .wav.");
    const int container = waveBytes > 4e9 ? SF_FORMAT_RF64 : SF_FORMAT_WAV;
    SF_INFO info{0, rateHz, int(shape[1]), asFlac ? SF_FORMAT_FLAC | SF_FORMAT_PCM_24 : container | SF_FORMAT_FLOAT};
    SF_VIRTUAL_IO access = soundDeviceAccess();
    writeAtomically(path, [&](QIODevice& file) {
        const std::unique_ptr<SNDFILE, decltype(&sf_close)> sound(sf_open_virtual(&access, SFM_WRITE, &info, &file),
                                                                  sf_close);
        const auto failure = [&] {
            return Error(ErrorCode::Output, fmt::format("\"{}\" cannot be written: {}", path, sf_strerror(sound.get())),
                         "Save it as .wav or .npy.");
        };
        if (!sound)
            throw failure();
        const SF_CHUNK_INFO chunk{"auxi", 4, unsigned(radioChunk.size()), radioChunk.data()};
        if (!radioChunk.empty() && sf_set_chunk(sound.get(), &chunk) != SF_ERR_NO_ERROR)
            throw failure();
        sf_command(sound.get(), SFC_SET_CLIPPING, nullptr, asFlac ? SF_TRUE : SF_FALSE);
        frames([&](const Shape&, const Array& block) {
            const Index count = block.shape()[0];
            if (count != (block.dtype() == DType::Float32 ? sf_writef_float(sound.get(), block.data<float>(), count)
                                                          : sf_writef_double(sound.get(), block.data<double>(), count)))
                throw failure();
        });
    });
}

} // namespace fftx
