#include "documents/ScriptFormula.h"

#include "signal/FormulaSteps.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace fftx {
namespace {

/// How tightly an expression holds together in Python. The loosest are true or false, which NumPy cannot subtract.
enum class PythonBinding { Condition, Sum, Product, Sign, Raised, Atom };

struct PythonTerm {
    std::string text;
    PythonBinding binding = PythonBinding::Atom;
    /// It is sure to be of one of NumPy's floating types. Other numbers raise an exception for 1/0 or 2**-1.
    bool isFloating = false;
    bool isPositiveNumber = false;
    int depth = 0;

    bool isCondition() const { return binding == PythonBinding::Condition; }
    std::string bracketedBelow(PythonBinding least) const { return binding < least ? '(' + text + ')' : text; }
    PythonTerm asNumber() const {
        return isCondition() ? PythonTerm{"1.0 * (" + text + ')', PythonBinding::Product} : *this;
    }
    std::string asCondition() const { return isCondition() ? text : text + " != 0"; }
};

PythonTerm numberTerm(double value) {
    using enum PythonBinding;
    using std::numbers::pi;
    const double times = std::round(value / pi);
    const double parts = std::round(pi / value);
    if (value == pi || value == std::numbers::e)
        return {value == pi ? "np.pi" : "np.e", Atom, false, true};
    if (times != 0 && std::abs(times) < 1e5 && times * pi == value)
        return {pythonNumber(times) + " * np.pi", Product};
    if (parts > 1 && parts < 1e5 && pi / parts == value)
        return {"np.pi / " + pythonNumber(parts), Product};
    return {pythonNumber(value), std::signbit(value) ? Sign : Atom, false, value > 0};
}

PythonTerm arithmeticTerm(const FormulaStep& step, const PythonTerm& first, const PythonTerm& second) {
    using enum FormulaOperation;
    using enum PythonBinding;
    const bool isFloating = first.isFloating || second.isFloating;
    // A condition may multiply a number as it stands, which is how a mask is written.
    const bool isMasking = step.operation == Multiply && first.isCondition() != second.isCondition();
    const PythonTerm left = isMasking ? first : first.asNumber();
    const PythonTerm right = isMasking ? second : second.asNumber();
    if (step.operation == Power) {
        if (!isFloating)
            return {fmt::format("np.float_power({}, {})", left.text, right.text), Atom, true};
        return {left.bracketedBelow(Atom) + "**" + right.bracketedBelow(Sign), Raised, true};
    }
    if (step.operation == Divide && !isFloating && !right.isPositiveNumber)
        return {fmt::format("np.divide({}, {})", left.text, right.text), Atom, true};
    const bool isSum = step.operation == Add || step.operation == Subtract;
    return {fmt::format("{} {} {}", left.bracketedBelow(isSum ? Sum : Product), step.name,
                        right.bracketedBelow(isSum ? Product : Sign)),
            isSum ? Sum : Product, isFloating};
}

/// Empty for a function that has no counterpart. Names without "np." are in programs/Generators.txt.
std::string numpyCall(const std::string& name, const std::vector<std::string>& arguments) {
    static const std::map<std::string_view, std::string_view> names{
        {"abs", "np.abs"},       {"acos", "np.arccos"},   {"acosh", "np.arccosh"}, {"angle", "np.angle"},
        {"asin", "np.arcsin"},   {"asinh", "np.arcsinh"}, {"atan", "np.arctan"},   {"atan2", "np.arctan2"},
        {"atanh", "np.arctanh"}, {"avg", "average"},      {"conj", "np.conj"},     {"cos", "np.cos"},
        {"cosh", "np.cosh"},     {"exp", "np.exp"},       {"floor", "np.floor"},   {"im", "np.imag"},
        {"ln", "np.log"},        {"log10", "np.log10"},   {"log2", "np.log2"},     {"max", "greatest"},
        {"min", "least"},        {"mod", "mod"},          {"re", "np.real"},       {"rect", "rect"},
        {"rint", "rint"},        {"sign", "sign"},        {"sin", "np.sin"},       {"sinc", "np.sinc"},
        {"sinh", "np.sinh"},     {"sqrt", "np.sqrt"},     {"sum", "total"},        {"tan", "np.tan"},
        {"tanh", "np.tanh"}};
    const auto found = names.find(name);
    return found == names.end() ? "" : fmt::format("{}({})", found->second, fmt::join(arguments, ", "));
}

PythonTerm pythonTerm(const FormulaStep& step, std::span<const PythonTerm> operands) {
    using enum FormulaOperation;
    std::vector<std::string> numbers;
    for (const PythonTerm& operand : operands)
        numbers.push_back(operand.asNumber().text);
    switch (step.operation) {
    case Number: return numberTerm(step.number);
    case Variable: return {step.name, PythonBinding::Atom, true};
    case ImaginaryUnit: return {"1j"};
    case Negate:
        return {'-' + operands[0].asNumber().bracketedBelow(PythonBinding::Raised), PythonBinding::Sign,
                operands[0].isFloating};
    case Add:
    case Subtract:
    case Multiply:
    case Divide:
    case Power: return arithmeticTerm(step, operands[0], operands[1]);
    case And:
    case Or:
        return {fmt::format("({}) {} ({})", operands[0].asCondition(), step.name[0], operands[1].asCondition()),
                PythonBinding::Condition};
    case Choose:
        return {fmt::format("np.where({}, {}, {})", operands[0].asCondition(), numbers[1], numbers[2]),
                PythonBinding::Atom, operands[1].isFloating || operands[2].isFloating};
    case Call:
        return {numpyCall(step.name, numbers), PythonBinding::Atom,
                std::ranges::any_of(operands, &PythonTerm::isFloating)};
    default: return {fmt::format("{} {} {}", numbers[0], step.name, numbers[1]), PythonBinding::Condition};
    }
}

/// Whether a last digit of an operand, or the sign of a zero, can change the result by much.
bool hasAnEdge(const FormulaStep& step) {
    using enum FormulaOperation;
    constexpr std::string_view smooth = " abs avg conj cos cosh exp im max min re sin sinc sinh sum tanh ";
    if (step.operation == Call)
        return smooth.find(' ' + step.name + ' ') == std::string_view::npos;
    return step.operation > Power || (step.operation == Power && step.takesComplex);
}

} // namespace

std::string pythonNumber(double value) {
    if (!std::isfinite(value))
        return std::isnan(value) ? "np.nan" : value > 0 ? "np.inf" : "-np.inf";
    // Products of large whole numbers would outgrow NumPy's integers.
    const std::string text = fmt::format("{}", value);
    return std::abs(value) >= 1e4 && text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::optional<std::string> numpyExpression(std::string_view formula) {
    // Python reads 200 nested brackets at most, and a step opens up to two.
    constexpr int deepest = 90;
    std::vector<FormulaStep> steps = parseFormula(formula, FormulaForm::AsWritten);
    // A sample that lies on an edge falls on the same side only with the same rounding.
    if (std::ranges::any_of(steps, hasAnEdge))
        steps = parseFormula(formula, FormulaForm::Merged);
    std::vector<PythonTerm> stack;
    for (const FormulaStep& step : steps) {
        const std::span operands = std::span(stack).last(step.operands);
        PythonTerm term = pythonTerm(step, operands);
        for (const PythonTerm& operand : operands)
            term.depth = std::max(term.depth, operand.depth + 1);
        if (term.text.empty() || term.depth > deepest)
            return std::nullopt;
        stack.resize(stack.size() - operands.size());
        stack.push_back(std::move(term));
    }
    return stack.back().asNumber().text;
}

} // namespace fftx
