#pragma once

#include "signal/FormulaSteps.h"

namespace mu {
class Parser;
}

namespace fftx {

/// Adds those that muparser lacks.
void defineFormulaFunctions(mu::Parser& parser);

struct ComplexForm {
    /// Null for a function of real values only.
    ComplexFunction function = nullptr;
    bool givesReal = false;
};

ComplexForm complexFormOf(std::string_view function);

} // namespace fftx
