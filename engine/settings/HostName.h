#pragma once

#include "settings/JobSettings.h"

#include <string>
#include <string_view>

namespace fftx {

/// What ssh takes for a destination: "gpu1", "ada@10.0.0.7" or "ssh://ada@gpu1:2222". Nothing passes that ssh could
/// take for an option, or hand to a shell through a ProxyCommand. Both take empty text, and throw
/// ErrorCode::Usage.
std::string parseHostName(std::string_view text);
std::string parseRemoteProgram(std::string_view text);

/// A host is the user's choice and no part of the work, so documents are written and read through this: none can tell
/// of a host, connect to one or name a program to run there.
DeviceSettings withoutHost(DeviceSettings device);
/// The settings of a document, for a user who has chosen `own`: its host stays, and with it the device there.
DeviceSettings keepingHost(DeviceSettings device, const DeviceSettings& own);

/// "NVIDIA H100 on gpu1", and back. An empty host changes nothing.
std::string nameWithHost(const std::string& device, std::string_view host);
std::string nameWithoutHost(const std::string& device, std::string_view host);

} // namespace fftx
