#pragma once

// For defining an OpenCL function in front of the loader's. Only ELF lets a program's definition of a function serve
// the shared libraries that it loads, so elsewhere this header is empty.
#ifdef __ELF__
#include <dlfcn.h>

// They are weak, so that a program with wrappers of its own still links.
#define FFTX_CL_WRAPPER extern "C" __attribute__((weak, visibility("default")))

namespace fftx {

template <class Function>
Function* nextClFunction(const char* name) {
    void* found = dlsym(RTLD_NEXT, name);
    // There is no next one if the engine is part of a shared library that comes after the OpenCL loader.
    if (Dl_info loader{}; found == nullptr && dladdr(dlsym(RTLD_DEFAULT, "clCreateKernel"), &loader) != 0)
        found = dlsym(dlopen(loader.dli_fname, RTLD_LAZY), name);
    return reinterpret_cast<Function*>(found);
}

} // namespace fftx
#endif
