#pragma once

#include "Command.h"
#include "paint/Figure.h"

namespace fftx {

/// The options that lay a figure out on its page.
decltype(Command::options) figureOptions();
FigureStyle styleFromOptions(const Invocation& invocation);

} // namespace fftx
