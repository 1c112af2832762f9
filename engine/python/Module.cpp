#include "python/Bindings.h"

#include <fftexplorer/Error.h>

PYBIND11_MODULE(_engine, module) {
    using namespace fftx;
    using namespace fftx::python;
    module.attr("version") = FFTX_VERSION;

    const py::object error = py::register_local_exception<Error>(module, "Error", PyExc_RuntimeError);
    error.attr("__module__") = "fftexplorer";
    error.attr("__doc__") = "The device or the library failed, or cannot do what was asked.";
    // What this rethrows goes on to the translator above.
    py::register_local_exception_translator([](std::exception_ptr thrown) {
        try {
            std::rethrow_exception(std::move(thrown));
        } catch (const Error& known) {
            if (known.code() != ErrorCode::Usage && known.code() != ErrorCode::TooLarge)
                throw;
            py::set_error(known.code() == ErrorCode::Usage ? PyExc_ValueError : PyExc_MemoryError, known.what());
        }
    });

    bindEngineCalls(module);
    bindDevices(module);
    bindTransforms(module);
    bindSettingCalls(module);
}
