#pragma once

#include <dlfcn.h>

/// The definition that a stand-in for a library's function hides.
#define FFTX_NEXT(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))
