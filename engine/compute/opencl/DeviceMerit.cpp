#include "compute/opencl/DeviceMerit.h"

#include "core/Text.h"

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <tuple>

namespace fftx {
namespace {

/// The words of a device's name, vendor and platform, each between spaces.
class DeviceWords {
public:
    explicit DeviceWords(const DeviceInfo& device) {
        for (const char letter : lowercase(device.name + " " + device.vendor + " " + device.platform + " ")) {
            if (std::isalnum(static_cast<unsigned char>(letter)) != 0)
                m_words += letter;
            else if (m_words.back() != ' ')
                m_words += ' ';
        }
    }

    /// In a phrase, # stands for any digit.
    bool hasAnyOf(std::initializer_list<const char*> phrases) const {
        const auto matches = [](char letter, char wanted) {
            return wanted == '#' ? letter >= '0' && letter <= '9' : letter == wanted;
        };
        return std::ranges::any_of(phrases, [&](const char* phrase) {
            const std::string spaced = std::string(" ") + phrase + " ";
            return std::search(m_words.begin(), m_words.end(), spaced.begin(), spaced.end(), matches) != m_words.end();
        });
    }

private:
    std::string m_words = " ";
};

bool isSoftwareDevice(const DeviceInfo& device) {
    return DeviceWords(device).hasAnyOf({"llvmpipe", "softpipe", "lavapipe", "swiftshader", "warp", "basic render",
                                         "oclgrind", "emulation", "emulator", "simulator"});
}

/// By name, as Mesa and ROCm misreport whether memory is shared with the host.
bool isIntegratedGpu(const DeviceInfo& device) {
    const DeviceWords words(device);
    // Intel's cards have a model number, or a PCI number if the driver is older than they are. B370 and B390 are no
    // cards.
    if (words.hasAnyOf({"intel"}))
        return words.hasAnyOf({"b370", "b390"}) ||
               !words.hasAnyOf({"a###", "a###m", "a###e", "b###", "pro a##", "pro a##m", "pro b##", "xe max",
                                "data center", "dg#", "bmg", "0x56a#", "0x569#", "0xe20b", "0xe20c", "0xe21#"});
    if (words.hasAnyOf({"mali", "adreno", "qualcomm", "powervr", "v3d", "vivante"}))
        return true;
    // AMD's processors with graphics: Mesa gives their brand and code name, and ROCm only their instruction set.
    return words.hasAnyOf({"radeon graphics", "radeon tm graphics",
                           "radeon ###m",     "radeon 80##s",
                           "vega # graphics", "vega ## graphics",
                           "raven",           "raven2",
                           "renoir",          "rembrandt",
                           "vangogh",         "mendocino",
                           "phoenix",         "gfx801",
                           "gfx810",          "gfx902",
                           "gfx909",          "gfx90c",
                           "gfx1033",         "gfx1035",
                           "gfx1036",         "gfx1037",
                           "gfx1103",         "gfx115#"});
}

auto meritOf(const DeviceInfo& device) {
    const bool isGpu = device.type == DeviceType::Gpu;
    return std::tuple(device.problem.empty(), !isSoftwareDevice(device), isGpu, isGpu && !isIntegratedGpu(device),
                      device.type == DeviceType::Cpu,
                      // Intel counts far smaller units than the others do.
                      device.vendor.find("Intel") == std::string::npos, device.computeUnits);
}

} // namespace

bool isRealGpu(const DeviceInfo& device) {
    return device.type != DeviceType::Cpu && !isSoftwareDevice(device);
}

bool isBetterDevice(const DeviceInfo& a, const DeviceInfo& b) {
    return meritOf(a) > meritOf(b);
}

} // namespace fftx
