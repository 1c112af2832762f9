#include "python/EngineCalls.h"

#include "python/Bindings.h"

#include <shared_mutex>
#include <thread>

namespace fftx::python {
namespace {

/// Never destroyed, as daemon threads may outlive the statics.
std::shared_mutex& engineGate() {
    static auto* const gate = new std::shared_mutex;
    return *gate;
}

void retakeGil(PyThreadState* state) {
    try {
        PyEval_RestoreThread(state);
    } catch (...) {
        // At its end Python unwinds a daemon thread from here, which would free objects without the GIL.
        for (;;)
            std::this_thread::sleep_for(std::chrono::hours(1));
    }
}

} // namespace

void callEngine(const std::function<void()>& work) {
    std::exception_ptr failure;
    PyThreadState* const state = PyEval_SaveThread();
    try {
        const std::shared_lock lock(engineGate());
        work();
    } catch (...) {
        failure = std::current_exception();
    }
    retakeGil(state);
    if (failure)
        std::rethrow_exception(failure);
}

void bindEngineCalls(py::module_& module) {
    // A child would inherit the engine's locks from threads that it does not have.
    py::module_::import("os").attr("register_at_fork")(
        py::arg("before") = py::cpp_function([] { engineGate().lock(); }),
        py::arg("after_in_parent") = py::cpp_function([] { engineGate().unlock(); }),
        py::arg("after_in_child") = py::cpp_function([] { std::construct_at(&engineGate()); }));
    // The libraries' statics must not be destroyed under a daemon thread.
    Py_AtExit([] { engineGate().lock(); });
    module.def("keep_forever", [](py::object held) { held.release(); });
}

} // namespace fftx::python
