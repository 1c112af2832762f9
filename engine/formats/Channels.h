#pragma once

#include "formats/SourceInfo.h"

namespace fftx {

/// SourceSettings::channel, made definite for one file.
struct ChannelChoice {
    /// Empty for all of them, or for luma.
    std::vector<Index> channels;
    bool isLuma = false;
    /// Luma is computed in double precision.
    bool isDouble = false;

    bool operator==(const ChannelChoice&) const = default;
};

/// Neither empty nor "all".
bool namesChannels(std::string_view text);

ChannelChoice chooseChannels(const SourceInfo& info, std::string_view text, bool wantsDouble);

/// One channel, or luma, has no channel axis.
Array channelValues(const Array& values, int channelAxis, const ChannelChoice& choice);

/// Makes the axes and unit of `data`, which are those of `info`, fit channelValues().
void describeChannels(Dataset& data, const SourceInfo& info, const ChannelChoice& choice);

/// The position of a name among `names`, or of an index from 0. Letter case, and a unit in brackets after a name, may
/// be left out. Throws ErrorCode::Usage; `noun` is "channel" or "column".
std::size_t indexOfLabel(const std::vector<std::string>& names, std::string_view text, std::string_view noun);

} // namespace fftx
