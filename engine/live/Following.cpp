#include "live/Following.h"

#include "fold/FoldPlan.h"
#include "formats/Gzip.h"
#include "live/FileOrigins.h"
#include "live/LiveFormat.h"

namespace fftx {

bool canBeFollowed(const Settings& settings) {
    const SourceSettings& source = settings.source;
    return source.shape.empty() && source.excerptStart == 0 && !source.excerptLength &&
           settings.prepare.slice.empty() && settings.filter == FilterSettings() &&
           isFoldable({.prepare = {.segment = 1}, .transform = settings.transform});
}

std::optional<LiveOrigin> originToFollow(const Settings& settings, const SourceInfo& info, Index newBytes) {
    constexpr Index fewestNewSamples = 256;
    constexpr Index history = Index(32) << 20;
    const bool isSound = info.formatName == "audio";
    if (!canBeFollowed(settings) || (!isSound && info.formatName != "raw"))
        return std::nullopt;
    try {
        LiveOrigin origin = growingFileOrigin(settings.source.path, history);
        const std::optional<LiveFormat> format = liveFormatOf(origin.head, origin.name, settings);
        // A KiwiSDR's WAV has a header before every block.
        if (format && format->wave.has_value() == isSound && newBytes / format->itemBytes >= fewestNewSamples &&
            !origin.head.starts_with(gzipMagic) && !(isSound && format->wave->bytes.find("kiwi") != std::string::npos))
            return origin;
    } catch (const Error&) {
        return std::nullopt; // The ordinary reader knows more codecs, and reports what it cannot read.
    }
    return std::nullopt;
}

bool growsByAppending(const SourceInfo& info) {
    return info.formatName == "raw" || info.formatName == "audio" || info.formatName == "sigmf" ||
           info.formatName == "table";
}

} // namespace fftx
