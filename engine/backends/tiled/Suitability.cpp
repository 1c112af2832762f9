#include "backends/tiled/Suitability.h"

#include "core/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx::tiled {
namespace {

Error otherLengths(const Split& split, const Pass& pass) {
    std::array<double, mostAxes> products{1, 1, 1}; // A typed split can overflow an integer.
    for (const TileShape& shape : split)
        std::ranges::transform(products, shape.parts(), products.begin(), std::multiplies());
    PerAxis own;
    std::ranges::transform(products, own.begin(),
                           [](double length) { return static_cast<Index>(std::min(length, 1e18)); });
    return {ErrorCode::Usage,
            fmt::format(
                "The tuning transforms {} complex points, which does not make the {} {} points of this transform{}.",
                textOfAxes(own), textOfAxes(lengthsOf(pass)), pass.kind == Kind::C2C ? "complex" : "real",
                pass.axes.size() > 1 ? ", in their order in memory" : ""),
            "Leave it out, or choose the library again."};
}

Error refusalOf(Misfit misfit, const TileShape& shape, const Crossing& crossing, const GroupLimits& limits) {
    const std::string tile = "The tuning's tile " + textOf({shape});
    const char* const tuneAgain = "Tune again on this device.";
    switch (misfit) {
    case Misfit::Convolution:
        return {ErrorCode::Usage,
                fmt::format("{} convolves {} points, where this transform needs {}.", tile, productOf(shape.spans()),
                            crossing.chirpReach().leastPadded()),
                "Tune again for this type of transform."};
    case Misfit::Values:
        return {ErrorCode::Usage, fmt::format("{} would give a work item more than {} values.", tile, mostValuesOfItem),
                "Give it more work items."};
    case Misfit::Items:
        return {ErrorCode::Unsupported, fmt::format("{} has more work items than the device's {}.", tile, limits.items),
                tuneAgain};
    case Misfit::LocalMemory: break;
    }
    return {ErrorCode::Unsupported,
            fmt::format("{} is too large for the device's {} of local memory.", tile,
                        formatBytes(static_cast<double>(limits.localBytes))),
            tuneAgain};
}

} // namespace

void requireSuitable(const Split& split, const Pass& pass, const GroupLimits& limits) {
    if (!divisionOf(split, lengthsOf(pass), pass.kind != Kind::C2C))
        throw otherLengths(split, pass);
    const std::vector<Crossing> crossings = itineraryOf(pass, split).crossings;
    for (std::size_t i = 0; i < split.size(); ++i) {
        if (const std::optional<Misfit> misfit = misfitOf(split[i], crossings[i], limits))
            throw refusalOf(*misfit, split[i], crossings[i], limits);
    }
}

} // namespace fftx::tiled
