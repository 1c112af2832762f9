#include "backends/DiskCache.h"

#include "backends/fftw/Fftw.h"
#include "core/Names.h"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <mutex>
#include <random>
#include <sstream>

namespace fftx {
namespace {

/// Empty if the environment names no place for it.
std::filesystem::path cacheFolder() {
    for (const auto& [variable, below] :
         {std::pair("FFT_EXPLORER_CACHE", ""), std::pair("XDG_CACHE_HOME", "fft-explorer"),
          std::pair("LOCALAPPDATA", "fft-explorer"), std::pair("HOME", ".cache/fft-explorer")}) {
        if (const char* value = std::getenv(variable); value != nullptr && *value != 0)
            return std::filesystem::path(value) / below;
    }
    return {};
}

std::string wisdomEntryName(Precision precision) {
    return "fftw-wisdom-" + nameOf(precision);
}

} // namespace

std::string readCacheEntry(const std::string& name) {
    std::ostringstream text;
    if (const std::filesystem::path folder = cacheFolder(); !folder.empty())
        text << std::ifstream(folder / name, std::ios::binary).rdbuf();
    return text.str();
}

void writeCacheEntry(const std::string& name, const std::string& text) {
    const std::filesystem::path folder = cacheFolder();
    if (folder.empty())
        return;
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    const std::filesystem::path partial = folder / fmt::format("{}.{:x}", name, std::random_device()());
    std::ofstream file(partial, std::ios::binary);
    file << text;
    file.close();
    if (file)
        std::filesystem::rename(partial, folder / name, ignored);
    std::filesystem::remove(partial, ignored);
}

void recallFftwWisdom() {
    static std::once_flag once;
    std::call_once(once, [] {
        for (const Precision precision : {Precision::Single, Precision::Double})
            importFftwWisdom(precision, readCacheEntry(wisdomEntryName(precision)));
    });
}

void keepFftwWisdom(Precision precision) {
    // Another process may have added to the entry since it was recalled.
    const std::string stored = readCacheEntry(wisdomEntryName(precision));
    importFftwWisdom(precision, stored);
    if (const std::string wisdom = exportFftwWisdom(precision); wisdom.size() != stored.size())
        writeCacheEntry(wisdomEntryName(precision), wisdom);
}

} // namespace fftx
