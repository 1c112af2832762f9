#pragma once

#include <functional>

namespace fftx::python {

/// Calls `work` without the GIL. A fork, and the end of the process, wait for it.
void callEngine(const std::function<void()>& work);

} // namespace fftx::python
