#pragma once

#include "Command.h"

namespace fftx {

/// `transform --emit`: prints or saves a program that repeats the transform. Backend::Auto is tuned first.
int emitProgram(const Invocation& invocation);

} // namespace fftx
