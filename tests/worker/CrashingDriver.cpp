#include <cstdio>
#include <cstdlib>

// The first function that the OpenCL loader calls in a driver.
extern "C" void* clGetExtensionFunctionAddress(const char*) {
    std::fputs("libcrashing: no kernel module\n", stderr);
    std::abort();
}
