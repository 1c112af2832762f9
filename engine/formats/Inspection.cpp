#include "core/DTypes.h"
#include "formats/Calibration.h"
#include "formats/Channels.h"
#include "formats/Excerpts.h"
#include "formats/Load.h"
#include "formats/Opening.h"

namespace fftx {

SourceInfo inspectSource(const Settings& settings) {
    const OpenedFile file = openSource(settings, {}).file;
    const std::optional<Excerpt> excerpt = excerptFor(file, settings.source);
    SourceInfo info = withExcerpt(file.info, excerpt);
    chooseChannels(info, settings.source.channel, false);
    const Block block = blockOf(file.info.shape, excerpt);

    constexpr Index cheapValueCount = Index(1) << 24;
    if (elementCount(block.count) <= cheapValueCount || !file.times.empty())
        info.gaps = readBlock(file, block, settings.source, {}).gaps;
    else if (isFloating(file.source->dtype()))
        info.facts.push_back({"Missing values", "not counted, as the file is large"});
    calibrate(info, settings.source, settings.transform.axes);
    if (!info.gaps.summary.empty())
        info.warnings.push_back(info.gaps.summary);
    return info;
}

} // namespace fftx
