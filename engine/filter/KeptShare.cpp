#include "filter/KeptShare.h"

#include <fmt/format.h>

namespace fftx {

std::string describeKeptShare(const KeptShare& share) {
    return fmt::format("{} of {} coefficients ({:.3g}%) hold {:.6g}% of the energy; the error is {:.3g}%", share.kept,
                       share.total, 100 * static_cast<double>(share.kept) / static_cast<double>(share.total),
                       100 * share.energy, 100 * share.error);
}

} // namespace fftx
