#include "products/Kinds.h"

namespace fftx::product {

Array Energies::derive(const Inputs&) const {
    return {};
}

Array Projection::derive(const Inputs&) const {
    return {};
}

} // namespace fftx::product
