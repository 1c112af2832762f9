#include "backends/tiled/Binaries.h"

#include "backends/DiskCache.h"

#include <fmt/format.h>

namespace fftx::tiled {
namespace {

constexpr std::size_t sealLength = 16;

std::string hashOf(const std::string& text) {
    return fmt::format("{:016x}", std::hash<std::string>()(text));
}

std::string keyOf(const ClCompute& device, const std::string& source) {
    return device.limits().name + device.limits().driver + source;
}

} // namespace

std::optional<cl::Program> recallProgram(const ClCompute& device, const std::string& source) {
    const std::string key = keyOf(device, source);
    const std::string entry = readCacheEntry("kernel-" + hashOf(key));
    // Drivers trust a binary, and may crash on a damaged one.
    if (entry.size() <= sealLength || !entry.starts_with(hashOf(key + entry.substr(sealLength))))
        return std::nullopt;
    cl_int status = CL_SUCCESS;
    const cl::Program program(device.context(), {device.device()}, {{entry.begin() + sealLength, entry.end()}}, nullptr,
                              &status);
    return status == CL_SUCCESS && program.build({device.device()}) == CL_SUCCESS ? std::optional(program)
                                                                                  : std::nullopt;
}

void keepProgram(const ClCompute& device, const std::string& source, const cl::Program& program) {
    const std::string key = keyOf(device, source);
    // A caller's context may have other devices, which have no binary.
    for (const std::vector<unsigned char>& bytes : program.getInfo<CL_PROGRAM_BINARIES>()) {
        if (const std::string binary(bytes.begin(), bytes.end()); !binary.empty())
            writeCacheEntry("kernel-" + hashOf(key), hashOf(key + binary).append(binary));
    }
}

} // namespace fftx::tiled
