#pragma once

#include "plan/Arrangement.h"

// Texts that tell one piece of work from another, for remembering what was learnt about it.
namespace fftx {

std::string keyOf(const Storage& storage);
/// Of custom code, only which sides have any.
std::string keyOf(const TransformSpec& spec);
std::string keyOf(const RunRequest& request);
/// With its version and options.
std::string keyOf(const Library& library);

} // namespace fftx
