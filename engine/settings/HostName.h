#pragma once

#include <string>
#include <string_view>

// Both take empty text, and throw ErrorCode::Usage.
namespace fftx {

/// What ssh takes for a destination: "gpu1", "ada@10.0.0.7" or "ssh://ada@gpu1:2222". Nothing passes that ssh could
/// take for an option, or hand to a shell through a ProxyCommand.
std::string parseHostName(std::string_view text);
std::string parseRemoteProgram(std::string_view text);

} // namespace fftx
