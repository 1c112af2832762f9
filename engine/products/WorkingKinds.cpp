#include "products/Kinds.h"

namespace fftx::product {

Array Wound::derive(const Inputs&) const {
    return {};
}

Array Centroids::derive(const Inputs&) const {
    return {};
}

Array Phasors::derive(const Inputs&) const {
    return {};
}

Array Butterflies::derive(const Inputs&) const {
    return {};
}

} // namespace fftx::product
