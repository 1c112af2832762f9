// A driver that loads and offers no device, as Mesa's does until it is enabled.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>

#include <cstring>
#include <string_view>

namespace {

cl_int describeEmptyPlatform(cl_platform_id, cl_platform_info name, std::size_t size, void* value,
                             std::size_t* sizeReturned) {
    const char* text = name == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd"
                       : name == CL_PLATFORM_VERSION  ? "OpenCL 3.0 "
                                                      : "rusticl";
    const std::size_t bytes = std::strlen(text) + 1;
    if (sizeReturned != nullptr)
        *sizeReturned = bytes;
    if (value != nullptr && size >= bytes)
        std::memcpy(value, text, bytes);
    return CL_SUCCESS;
}

cl_int listNoDevices(cl_platform_id, cl_device_type, cl_uint, cl_device_id*, cl_uint* count) {
    if (count != nullptr)
        *count = 0;
    return CL_DEVICE_NOT_FOUND;
}

cl_int listEmptyPlatform(cl_uint, cl_platform_id* platforms, cl_uint* count) {
    static cl_icd_dispatch dispatch{};
    dispatch.clGetPlatformInfo = describeEmptyPlatform;
    dispatch.clGetDeviceIDs = listNoDevices;
    // To the loader, a platform is whatever starts with a pointer to its functions.
    static cl_icd_dispatch* platform = &dispatch;
    if (platforms != nullptr)
        platforms[0] = reinterpret_cast<cl_platform_id>(&platform);
    if (count != nullptr)
        *count = 1;
    return CL_SUCCESS;
}

} // namespace

extern "C" void* clGetExtensionFunctionAddress(const char* name) {
    if (std::string_view(name) == "clIcdGetPlatformIDsKHR")
        return reinterpret_cast<void*>(listEmptyPlatform);
    return std::string_view(name) == "clGetPlatformInfo" ? reinterpret_cast<void*>(describeEmptyPlatform) : nullptr;
}
