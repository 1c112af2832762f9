#pragma once

#include "pages/filter/FilterPanel.h"

namespace fftx {

/// The rows for a mask's shape, its edge and the brush.
void addMaskRows(FilterPanel& form, Brush& brush);

} // namespace fftx
