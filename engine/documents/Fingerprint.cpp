#include "documents/Fingerprint.h"

#include "formats/FileFormat.h"

#include <QCryptographicHash>
#include <QIODevice>

#include <filesystem>

namespace fftx {

Fingerprint fingerprintOf(const std::string& path) {
    constexpr Index blockBytes = 1 << 16;
    constexpr Index mostBlocks = 256;
    // A recording in several files has one print, whichever of them names it.
    std::vector<std::string> parts = companionFiles(path);
    std::erase_if(parts, [&](const std::string& part) {
        std::error_code ignored;
        return !std::filesystem::is_regular_file(part, ignored) || std::filesystem::equivalent(part, path, ignored);
    });
    parts.push_back(path);
    std::ranges::stable_sort(parts, std::greater(),
                             [](const auto& part) { return std::filesystem::path(part).extension(); });

    Fingerprint print;
    QCryptographicHash hash(QCryptographicHash::Blake2b_256);
    try {
        for (const std::string& part : parts) {
            const InputFile file(part);
            const Index size = file.size();
            hash.addData(QByteArray::number(size) + ':');
            if (size <= mostBlocks * blockBytes) {
                hash.addData(&file.device());
                continue;
            }
            print.modifiedMs = modificationTimeMs(part);
            for (Index block = 0; block < mostBlocks; ++block)
                hash.addData(file.bytes((size - blockBytes) * block / (mostBlocks - 1), blockBytes));
        }
    } catch (const Error&) {
        return {};
    }
    print.digest = hash.result().toHex().toStdString();
    return print;
}

} // namespace fftx
