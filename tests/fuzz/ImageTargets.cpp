#include "FuzzTargets.h"

#include "io/images/ImageFormats.h"

#include <QtEndian>

namespace fftx {
namespace {

std::string mrcSeed() {
    std::string bytes(1024 + 2 * 3 * 4 * 4, '\0');
    for (const auto& [word, value] : {std::pair(0, 4), {1, 3}, {2, 2}, {3, 2}, {7, 4}, {10, 0x41000000}, {16, 1}})
        qToLittleEndian<qint32>(value, &bytes[std::size_t(word) * 4]);
    return bytes;
}

} // namespace

std::vector<FuzzTarget> imageTargets() {
    return {{"mrc", [](std::string_view bytes) { readEverything(mrcFormat(), bytes); }, {mrcSeed()}}};
}

} // namespace fftx
