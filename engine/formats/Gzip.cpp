#include "formats/Gzip.h"

#include "core/Memory.h"
#include "core/Text.h"
#include "formats/MemoryFile.h"

#include <QtEndian>
#include <fmt/format.h>
#include <zlib.h>

namespace fftx {

InputFile unpackGzip(const InputFile& file, const Progress& progress) {
    const Index limit = std::min(Index(2) << 30, hostMemoryBytes() / 8);
    // The trailer gives the size modulo 4 GiB, which deflate can reach by packing 1032 to 1.
    const std::string trailer = file.bytes(std::max<Index>(0, file.size() - 4), 4);
    const Index stated = trailer.size() == 4 ? qFromLittleEndian<quint32>(trailer.data()) : 0;
    if (stated > limit && stated / 1100 < file.size())
        throw file.error(fmt::format("says that it unpacks to {}, more than the limit of {}",
                                     formatBytes(double(stated)), formatBytes(double(limit))),
                         "Unpack it to a disk first, with gunzip, which also tells if it is cut off.",
                         ErrorCode::TooLarge);
    const std::unique_ptr<gzFile_s, decltype(&gzclose_r)> packed(gzopen(file.nativePath().c_str(), "rbe"), gzclose_r);
    if (!packed)
        throw file.changed();
    constexpr unsigned piece = 1 << 18;
    gzbuffer(packed.get(), piece);

    MemoryFile copy = makeMemoryFile();
    std::vector<char> bytes(piece);
    Index total = 0;
    for (int count = 0; (count = gzread(packed.get(), bytes.data(), piece)) > 0;) {
        const double fraction = double(gzoffset(packed.get())) / double(file.size());
        progress.report("Unpacking " + file.name(), fraction);
        total += count;
        if (total > limit)
            throw file.error(fmt::format("unpacks to more than the limit of {}", formatBytes(double(limit))),
                             "Unpack it to a disk first, with gunzip.", ErrorCode::TooLarge);
        if (copy.file->write(bytes.data(), count) != count)
            throw file.error("cannot be unpacked, for lack of memory", "Unpack it to a disk first, with gunzip.",
                             ErrorCode::TooLarge);
    }
    int status = Z_OK;
    gzerror(packed.get(), &status);
    if (status != Z_OK)
        throw file.damaged(status == Z_BUF_ERROR ? "its gzip stream ends early" : "its gzip stream fails its checks");
    if (total == 0)
        throw file.error("is empty once unpacked", "Save or copy it again.");
    return file.withContents(std::move(copy));
}

} // namespace fftx
