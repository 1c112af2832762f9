#include "StrictDriver.h"

#include "../support/NextDefinition.h"

#include <CL/cl.h>

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

namespace {

fftx::StrictDriver* strict = nullptr;

template <class Value>
void lower(void* value, std::size_t limit, std::size_t count = 1) {
    for (Value& one : std::span(static_cast<Value*>(value), count))
        one = std::min<Value>(one, limit);
}

} // namespace

fftx::StrictDriver::StrictDriver(Rules given) : rules(std::move(given)) {
    strict = this;
}

fftx::StrictDriver::~StrictDriver() {
    strict = nullptr;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value, size_t* sizeReturned) {
    const cl_int status = FFTX_NEXT(clGetDeviceInfo)(device, name, size, value, sizeReturned);
    if (strict == nullptr || value == nullptr)
        return status;
    if (name == CL_DEVICE_MAX_WORK_GROUP_SIZE)
        lower<size_t>(value, strict->rules.items);
    if (name == CL_DEVICE_MAX_WORK_ITEM_SIZES)
        lower<size_t>(value, std::min(strict->rules.items, strict->rules.sideItems), 3);
    if (name == CL_DEVICE_LOCAL_MEM_SIZE)
        lower<cl_ulong>(value, strict->rules.localBytes);
    if (name == CL_DEVICE_MAX_MEM_ALLOC_SIZE)
        lower<cl_ulong>(value, strict->rules.largestAllocationBytes);
    return status;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name, size_t size,
                                void* value, size_t* sizeReturned) {
    const cl_int status = FFTX_NEXT(clGetKernelWorkGroupInfo)(kernel, device, name, size, value, sizeReturned);
    if (strict != nullptr && value != nullptr && name == CL_KERNEL_WORK_GROUP_SIZE)
        lower<size_t>(value, std::min(strict->rules.items, strict->rules.kernelItems));
    return status;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* status) {
    // No driver allocates nothing, so that is how the refusal gets its status.
    const bool isRefused = strict != nullptr && size > strict->rules.largestAllocationBytes;
    return FFTX_NEXT(clCreateBuffer)(context, flags, isRefused ? 0 : size, host, status);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts, const size_t* lengths,
                                     cl_int* status) {
    if (strict == nullptr)
        return FFTX_NEXT(clCreateProgramWithSource)(context, count, texts, lengths, status);
    std::string source = strict->rules.preamble;
    for (cl_uint i = 0; i < count; ++i)
        source.append(texts[i], lengths != nullptr && lengths[i] != 0 ? lengths[i] : std::strlen(texts[i]));
    const char* whole = source.c_str();
    return FFTX_NEXT(clCreateProgramWithSource)(context, 1, &whole, nullptr, status);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint rank, const size_t* offset,
                              const size_t* global, const size_t* local, cl_uint waits, const cl_event* waitList,
                              cl_event* event) {
    if (strict != nullptr && local != nullptr) {
        size_t items = 1;
        for (const size_t side : std::span(local, rank)) {
            if (side > strict->rules.sideItems)
                return CL_INVALID_WORK_ITEM_SIZE;
            items *= side;
        }
        if (items > std::min(strict->rules.items, strict->rules.kernelItems))
            return CL_INVALID_WORK_GROUP_SIZE;
        cl_ulong localBytes = 0;
        clGetKernelWorkGroupInfo(kernel, nullptr, CL_KERNEL_LOCAL_MEM_SIZE, sizeof localBytes, &localBytes, nullptr);
        if (localBytes > strict->rules.localBytes)
            return CL_OUT_OF_RESOURCES;
        strict->mostItems = std::max(strict->mostItems, items);
    }
    return FFTX_NEXT(clEnqueueNDRangeKernel)(queue, kernel, rank, offset, global, local, waits, waitList, event);
}
