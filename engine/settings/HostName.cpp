#include "settings/HostName.h"

#include <fftexplorer/Error.h>

#include <algorithm>

namespace fftx {

std::string parseHostName(std::string_view text) {
    constexpr std::string_view scheme = "ssh://";
    constexpr std::size_t longest = 255;
    const std::string_view name = text.substr(text.starts_with(scheme) ? scheme.size() : 0);
    const auto isPlain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               std::string_view("._-+@:[]").find(c) != std::string_view::npos;
    };
    if (name.empty() != text.empty() || name.size() > longest || !std::ranges::all_of(name, isPlain) ||
        name.starts_with('-') || name.find("@-") != std::string_view::npos || name.find("[-") != std::string_view::npos)
        throw Error(ErrorCode::Usage, "That is not the name of a host.",
                    "Write it as for ssh: gpu1, ada@gpu1 or ssh://ada@gpu1:2222. Options belong in ~/.ssh/config.");
    return std::string(text);
}

std::string parseRemoteProgram(std::string_view text) {
    if (std::ranges::any_of(text, [](unsigned char c) { return c < ' ' || c == '\x7f'; }))
        throw Error(ErrorCode::Usage, "The path of the remote program holds a control character.");
    return std::string(text);
}

DeviceSettings withoutHost(DeviceSettings device) {
    if (!device.remote.empty())
        device.device.clear();
    device.remote.clear();
    device.remoteProgram.clear();
    return device;
}

DeviceSettings keepingHost(DeviceSettings device, const DeviceSettings& own) {
    if (!own.remote.empty() && device.remote.empty()) {
        device.device = own.device;
        device.remote = own.remote;
        device.remoteProgram = own.remoteProgram;
    }
    return device;
}

std::string nameWithHost(const std::string& device, std::string_view host) {
    return host.empty() ? device : device + " on " + std::string(host);
}

std::string nameWithoutHost(const std::string& device, std::string_view host) {
    const std::string ending = nameWithHost({}, host);
    return device.substr(0, device.size() - (device.ends_with(ending) ? ending.size() : 0));
}

} // namespace fftx
