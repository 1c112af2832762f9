#include "formats/Save.h"

#include <QBuffer>
#include <fmt/format.h>
#include <sndfile.h>

namespace fftx {
namespace {

SF_VIRTUAL_IO soundBufferAccess() {
    static constexpr auto buffer = [](void* pointer) { return static_cast<QBuffer*>(pointer); };
    return {[](void* to) -> sf_count_t { return buffer(to)->size(); },
            [](sf_count_t offset, int whence, void* to) -> sf_count_t {
                offset += whence == SEEK_CUR ? buffer(to)->pos() : whence == SEEK_END ? buffer(to)->size() : 0;
                return buffer(to)->seek(offset) ? offset : -1;
            },
            [](void* bytes, sf_count_t count, void* to) -> sf_count_t {
                return buffer(to)->read(static_cast<char*>(bytes), count);
            },
            [](const void* bytes, sf_count_t count, void* to) -> sf_count_t {
                return buffer(to)->write(static_cast<const char*>(bytes), count);
            },
            [](void* to) -> sf_count_t { return buffer(to)->pos(); }};
}

} // namespace

void saveSound(const std::string& path, const Array& frames, int rateHz, bool asFlac) {
    const int container = double(frames.size()) * sizeof(float) > 4e9 ? SF_FORMAT_RF64 : SF_FORMAT_WAV;
    SF_INFO info{0, rateHz, int(frames.shape()[1]),
                 asFlac ? SF_FORMAT_FLAC | SF_FORMAT_PCM_24 : container | SF_FORMAT_FLOAT};
    SF_VIRTUAL_IO access = soundBufferAccess();
    QBuffer encoded;
    encoded.open(QIODevice::ReadWrite);
    std::unique_ptr<SNDFILE, decltype(&sf_close)> sound(sf_open_virtual(&access, SFM_WRITE, &info, &encoded), sf_close);
    if (sound)
        sf_command(sound.get(), SFC_SET_CLIPPING, nullptr, asFlac ? SF_TRUE : SF_FALSE);
    if (!sound || sf_writef_double(sound.get(), frames.data<double>(), frames.shape()[0]) != frames.shape()[0])
        throw Error(ErrorCode::Output, fmt::format("\"{}\" cannot be written: {}", path, sf_strerror(sound.get())),
                    "Save it as .wav or .npy.");
    sound.reset();
    writeAtomically(path, [&](QIODevice& file) { file.write(encoded.data()); });
}

} // namespace fftx
