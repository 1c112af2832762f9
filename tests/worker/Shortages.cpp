// Preloaded into the program. While a file of a shortage's name lies in the folder $FFTX_SHORTAGES, it is in force.
#include "../support/NarrowLongDouble.h"
#include "../support/NextDefinition.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <cerrno>
#include <cstdlib>
#include <optional>
#include <string>
#include <sys/mman.h>
#include <unistd.h>

namespace {

bool isShortOf(const char* name) {
    const char* folder = std::getenv("FFTX_SHORTAGES");
    return folder != nullptr && access((std::string(folder) + "/" + name).c_str(), F_OK) == 0;
}

[[maybe_unused]] const auto narrowing =
    isShortOf("digits") ? std::optional<fftx::NarrowLongDouble>(std::in_place) : std::nullopt;

} // namespace

extern "C" cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* status) {
    if (size < 1 << 16 || !isShortOf("device-memory"))
        return FFTX_NEXT(clCreateBuffer)(context, flags, size, host, status);
    if (status != nullptr)
        *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return nullptr;
}

extern "C" int memfd_create(const char* name, unsigned int flags) noexcept {
    if (!isShortOf("shared-memory"))
        return FFTX_NEXT(memfd_create)(name, flags);
    errno = ENOMEM;
    return -1;
}
