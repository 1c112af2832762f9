#include "FuzzTargets.h"

namespace fftx {

std::vector<FuzzTarget> recordingTargets() {
    return {};
}

} // namespace fftx
