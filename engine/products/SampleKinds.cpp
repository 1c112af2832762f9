#include "products/Kinds.h"

namespace fftx::product {

Array Reconstructed::derive(const Inputs&) const {
    return {};
}

Array Continuous::derive(const Inputs&) const {
    return {};
}

} // namespace fftx::product
