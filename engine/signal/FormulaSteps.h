#pragma once

#include <complex>
#include <span>
#include <string>
#include <vector>

// A formula as muparser read it: steps in postfix order, each of which takes its operands from a stack.
namespace fftx {

enum class FormulaOperation {
    Number,
    Variable,
    ImaginaryUnit,
    Negate,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    Unequal,
    And,
    Or,
    /// Takes a condition and the two alternatives.
    Choose,
    Call,
};

using ComplexFunction = std::complex<double> (*)(std::span<const std::complex<double>>);

struct FormulaStep {
    FormulaOperation operation = FormulaOperation::Number;
    /// Of a variable or function, or an operator's symbol.
    std::string name;
    int operands = 0;
    double number = 0;
    /// A function takes either all its operands as an array, or up to two.
    double (*ofMany)(const double*, int) = nullptr;
    double (*ofNone)() = nullptr;
    double (*ofOne)(double) = nullptr;
    double (*ofTwo)(double, double) = nullptr;
    ComplexFunction ofComplex = nullptr;
    /// Whether any operand may have an imaginary part, and whether the result may.
    bool takesComplex = false;
    bool isComplex = false;
};

/// Muparser merges neighbouring numbers, which moves last digits. Signals are made from the merged steps.
enum class FormulaForm { Merged, AsWritten };

/// Never empty. Throws ErrorCode::Usage, with the cause.
std::vector<FormulaStep> parseFormula(std::string_view text, FormulaForm form = FormulaForm::Merged);

bool usesVariable(const std::vector<FormulaStep>& steps, std::string_view name);

} // namespace fftx
