#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

// The parts of the module fftexplorer._engine. fftexplorer/_engine.pyi describes it.
namespace fftx::python {

namespace py = pybind11;

void bindDevices(py::module_& module);
void bindEngineCalls(py::module_& module);
void bindSettingCalls(py::module_& module);
void bindTransforms(py::module_& module);

} // namespace fftx::python
