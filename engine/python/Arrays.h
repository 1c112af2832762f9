#pragma once

#include "python/Bindings.h"

#include <fftexplorer/Array.h>

namespace fftx::python {

/// A view, which the caller keeps alive. Throws ErrorCode::Usage for a type or a layout that an Array cannot describe.
Array viewOf(const py::array& values);

/// Shares the elements.
py::array toNumPy(const Array& values);

} // namespace fftx::python
