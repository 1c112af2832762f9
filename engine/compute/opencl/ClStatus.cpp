#include "compute/opencl/Cl.h"

#include <fmt/format.h>

namespace fftx {
namespace {

std::string_view clStatusMeaning(cl_int status) {
    switch (status) {
    case CL_DEVICE_NOT_AVAILABLE: return "the device is not available";
    case CL_OUT_OF_RESOURCES: return "the device ran out of resources, or a kernel went out of bounds";
    case CL_BUILD_PROGRAM_FAILURE:
    case CL_INVALID_PROGRAM:
    case CL_INVALID_PROGRAM_EXECUTABLE: return "a kernel did not compile";
    case CL_INVALID_COMMAND_QUEUE: return "the queue is invalid, or a kernel has crashed the device";
    case CL_INVALID_WORK_GROUP_SIZE: return "the device refused the work-group size";
    case CL_INVALID_MEM_OBJECT: return "a buffer is invalid";
    default: return "the driver reported an error";
    }
}

} // namespace

void checkCl(cl_int status, std::string_view action) {
    if (status == CL_SUCCESS)
        return;
    if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY ||
        status == CL_INVALID_BUFFER_SIZE)
        throw Error(ErrorCode::TooLarge,
                    fmt::format("{} failed: the device is out of memory (status {}).", action, status),
                    "Use a smaller shape, or set a memory limit so that the batch is streamed.");
    throw Error(ErrorCode::Device, fmt::format("{} failed: {} (status {}).", action, clStatusMeaning(status), status),
                "Try another device or library.");
}

} // namespace fftx
