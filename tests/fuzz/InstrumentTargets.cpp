#include "FuzzTargets.h"

namespace fftx {

std::vector<FuzzTarget> instrumentTargets() {
    return {};
}

} // namespace fftx
