#include "compute/opencl/DeviceMerit.h"
#include "core/Names.h"
#include "python/Bindings.h"
#include "python/EngineCalls.h"

namespace fftx::python {

void bindDevices(py::module_& module) {
    module.def("devices", [] {
        std::vector<DeviceInfo> devices;
        callEngine([&] { devices = listDevices(); });
        using namespace py::literals;
        py::list rows;
        for (const DeviceInfo& device : devices)
            rows.append(py::dict("index"_a = device.index, "name"_a = device.name, "vendor"_a = device.vendor,
                                 "platform"_a = device.platform, "driver"_a = device.driver,
                                 "type"_a = nameOf(device.type), "memory_bytes"_a = device.memoryBytes,
                                 "double"_a = device.hasDouble, "is_gpu"_a = isRealGpu(device),
                                 "problem"_a = device.problem));
        return rows;
    });
    module.def("choose_device", [](const std::string& choice) { return chooseDevice(listDevices(), choice).index; });
}

} // namespace fftx::python
