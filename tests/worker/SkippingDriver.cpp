// Preloaded into the program, it makes the driver a bad one. Each variable holds the start of a kernel's name, or
// several with commas between:
//   FFTX_SKIPPED_KERNELS   lose their last work group, without a word
//   FFTX_BROKEN_KERNELS    do not compile
//   FFTX_FATAL_KERNELS     cost the context, so that every wait fails from then on
// FFTX_LAUNCH_LOG names a file that gets a line for each launch, and FFTX_POSE_AS_GPU makes the device one.
#include "../support/NextDefinition.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace {

bool isContextLost = false;

template <class Test>
bool anyListed(const char* variable, const Test& test) {
    const char* list = std::getenv(variable);
    std::istringstream names(list != nullptr ? list : "");
    for (std::string name; std::getline(names, name, ',');) {
        if (test(name))
            return true;
    }
    return false;
}

} // namespace

extern "C" cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint rank, const size_t* offset,
                                         const size_t* global, const size_t* local, cl_uint waitCount,
                                         const cl_event* waitList, cl_event* event) {
    std::array<char, 256> characters{};
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, characters.size(), characters.data(), nullptr);
    const std::string name = characters.data();
    if (const char* log = std::getenv("FFTX_LAUNCH_LOG"))
        std::ofstream(log, std::ios::app) << name << '\n';
    std::vector<size_t> sizes(global, global + rank);
    const auto isNamed = [&](const std::string& start) { return name.starts_with(start); };
    isContextLost = isContextLost || anyListed("FFTX_FATAL_KERNELS", isNamed);
    if (anyListed("FFTX_SKIPPED_KERNELS", isNamed))
        sizes[0] -= local != nullptr ? local[0] : 1;
    if (sizes[0] == 0)
        return clEnqueueMarkerWithWaitList(queue, waitCount, waitList, event);
    return FFTX_NEXT(clEnqueueNDRangeKernel)(queue, kernel, rank, offset, sizes.data(), local, waitCount, waitList,
                                             event);
}

extern "C" cl_int clFinish(cl_command_queue queue) {
    const cl_int status = FFTX_NEXT(clFinish)(queue);
    return isContextLost ? CL_OUT_OF_RESOURCES : status;
}

extern "C" cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** strings,
                                                const size_t* lengths, cl_int* status) {
    std::string source;
    for (cl_uint i = 0; i < count; ++i)
        source += lengths != nullptr && lengths[i] != 0 ? std::string(strings[i], lengths[i]) : strings[i];
    if (anyListed("FFTX_BROKEN_KERNELS",
                  [&](const std::string& start) { return source.find("void " + start) != std::string::npos; }))
        source += "\n#error this compiler is broken\n";
    const char* text = source.c_str();
    return FFTX_NEXT(clCreateProgramWithSource)(context, 1, &text, nullptr, status);
}

extern "C" cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value, size_t* needed) {
    const cl_int status = FFTX_NEXT(clGetDeviceInfo)(device, name, size, value, needed);
    if (name == CL_DEVICE_TYPE && value != nullptr && std::getenv("FFTX_POSE_AS_GPU") != nullptr)
        *static_cast<cl_device_type*>(value) = CL_DEVICE_TYPE_GPU;
    return status;
}
