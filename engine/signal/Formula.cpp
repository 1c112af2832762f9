#include "signal/Formula.h"

#include "signal/FormulaSteps.h"
#include "signal/GeneratorDefinition.h"

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

using FormulaValue = std::complex<double>;

/// Whole powers are products, so that i^2 is exactly -1.
FormulaValue complexPower(FormulaValue base, FormulaValue exponent) {
    const double whole = std::abs(exponent.real());
    if (exponent.imag() != 0 || whole != std::floor(whole) || whole > 1e9)
        return base == 0.0 && exponent.real() > 0 ? 0.0 : std::exp(exponent * std::log(base));
    FormulaValue power = 1;
    for (auto rest = Index(whole); rest > 0; rest /= 2, base *= base)
        power = rest % 2 == 1 ? power * base : power;
    return exponent.real() < 0 ? 1.0 / power : power;
}

/// Takes each step for a whole run of samples at once, so that choosing the step costs next to nothing.
class FormulaPainter {
public:
    explicit FormulaPainter(const SignalCanvas& canvas)
        : m_steps(parseFormula(canvas.text)), m_size(canvas.size), m_rate(canvas.rateHz.value_or(canvas.size.x)) {
        for (FormulaStep& step : m_steps) {
            if (step.operation == Variable && (step.name == "m" || canvas.parameters.contains(step.name)))
                step = {.number = step.name == "m" ? double(canvas.member) : canvas[step.name]};
        }
    }

    void operator()(const SignalRun& run) {
        std::size_t depth = 0;
        for (const FormulaStep& step : m_steps) {
            depth -= step.operands;
            m_stack.resize(std::max(m_stack.size(), depth + 1));
            Column& result = m_stack[depth];
            const std::span operands(&result, step.operands);
            if (step.operands == 0)
                load(step, run, result);
            else if (step.takesComplex)
                applyToComplex(step, operands);
            else
                applyToReal(step, operands);
            if (!step.isComplex)
                result.imaginary.clear();
            ++depth;
        }
        std::ranges::copy(m_stack[0].real, run.real.begin());
        std::ranges::copy(m_stack[0].imaginary, run.imaginary.begin());
    }

private:
    using enum FormulaOperation;

    /// One value of the stack, for each sample of the run.
    struct Column {
        std::vector<double> real;
        /// Empty for real values.
        std::vector<double> imaginary;

        FormulaValue at(std::size_t i) const { return {real[i], imaginary[i]}; }
    };

    void load(const FormulaStep& step, const SignalRun& run, Column& result) const {
        result.real.assign(run.real.size(), step.number);
        const auto fill = [&](const auto& valueAt) {
            double n = run.start.x;
            for (double& value : result.real)
                value = valueAt(n++);
        };
        const auto centred = [](double length) {
            return [length, middle = std::floor(length / 2)](double index) { return (index - middle) / length; };
        };
        const auto xAt = centred(m_size.x);
        const double y = centred(m_size.y)(run.start.y);
        const double z = centred(m_size.z)(run.start.z);
        if (step.operation == ImaginaryUnit)
            result.imaginary.assign(run.real.size(), 1);
        else if (step.operation == Call)
            fill([&](double) { return step.ofNone(); });
        else if (step.name == "n")
            fill([](double n) { return n; });
        else if (step.name == "t")
            fill([&](double n) { return n / m_rate; });
        else if (step.name == "x")
            fill(xAt);
        else if (step.name == "y" || step.name == "z")
            std::ranges::fill(result.real, step.name == "y" ? y : z);
        else if (step.name == "r")
            fill([&](double n) {
                const double x = xAt(n);
                return std::sqrt(x * x + y * y + z * z);
            });
    }

    /// Both leave the result in the first operand.
    static void applyToReal(const FormulaStep& step, std::span<Column> operands) {
        std::vector<double>& result = operands.front().real;
        const auto combine = [&](const auto& function) {
            std::ranges::transform(result, operands.back().real, result.begin(),
                                   [&](double a, double b) { return double(function(a, b)); });
        };
        switch (step.operation) {
        case Negate: return combine([](double a, double) { return -a; });
        case Add: return combine(std::plus());
        case Subtract: return combine(std::minus());
        case Multiply: return combine(std::multiplies());
        case Divide: return combine(std::divides());
        case Power: return combine([](double a, double b) { return std::pow(a, b); });
        case Less: return combine(std::less());
        case LessOrEqual: return combine(std::less_equal());
        case Greater: return combine(std::greater());
        case GreaterOrEqual: return combine(std::greater_equal());
        case Equal: return combine(std::equal_to());
        case Unequal: return combine(std::not_equal_to());
        case And: return combine([](double a, double b) { return a != 0 && b != 0; });
        case Or: return combine([](double a, double b) { return a != 0 || b != 0; });
        default: break;
        }
        if (step.ofOne != nullptr)
            return combine([&](double a, double) { return step.ofOne(a); });
        if (step.ofTwo != nullptr)
            return combine(step.ofTwo);
        std::vector<double> values(operands.size());
        for (std::size_t i = 0; i < result.size(); ++i) {
            std::ranges::transform(operands, values.begin(), [i](const Column& operand) { return operand.real[i]; });
            result[i] =
                step.operation == Choose ? values[values[0] != 0 ? 1 : 2] : step.ofMany(values.data(), step.operands);
        }
    }

    static void applyToComplex(const FormulaStep& step, std::span<Column> operands) {
        for (Column& operand : operands)
            operand.imaginary.resize(operand.real.size());
        Column& first = operands.front();
        const Column& last = operands.back();
        const auto fill = [&](const auto& valueAt) {
            for (std::size_t i = 0; i < first.real.size(); ++i) {
                const FormulaValue value = valueAt(i);
                first.real[i] = value.real();
                first.imaginary[i] = value.imag();
            }
        };
        switch (step.operation) {
        case Negate: return fill([&](std::size_t i) { return -first.at(i); });
        case Add: return fill([&](std::size_t i) { return first.at(i) + last.at(i); });
        case Subtract: return fill([&](std::size_t i) { return first.at(i) - last.at(i); });
        case Multiply: return fill([&](std::size_t i) { return first.at(i) * last.at(i); });
        case Divide: return fill([&](std::size_t i) { return first.at(i) / last.at(i); });
        case Power: return fill([&](std::size_t i) { return complexPower(first.at(i), last.at(i)); });
        case Choose: return fill([&](std::size_t i) { return operands[first.real[i] != 0 ? 1 : 2].at(i); });
        default: break;
        }
        std::vector<FormulaValue> values(operands.size());
        fill([&](std::size_t i) {
            std::ranges::transform(operands, values.begin(), [i](const Column& operand) { return operand.at(i); });
            return step.ofComplex(values);
        });
    }

    std::vector<FormulaStep> m_steps;
    SignalPoint m_size;
    double m_rate;
    std::vector<Column> m_stack;
};

std::vector<ParameterInfo> formulaParameters(double) {
    return {
        {"a", "The formula's a", 5, 0, 50}, {"b", "The formula's b", 20, 0, 100}, {"c", "The formula's c", 0.5, -1, 1}};
}

} // namespace

void checkFormula(std::string_view text) {
    parseFormula(text);
}

bool isComplexFormula(std::string_view text) {
    return parseFormula(text).back().isComplex;
}

bool countsFromTheMiddle(std::string_view text) {
    const std::vector<FormulaStep> steps = parseFormula(text, FormulaForm::AsWritten);
    const auto uses = [&](std::string_view name) { return usesVariable(steps, name); };
    return (uses("x") || uses("y") || uses("z") || uses("r")) && !uses("t") && !uses("n");
}

GeneratorDefinition formulaGenerator() {
    return {{"formula", "Formula", "Any expression in t, or in x, y and z", {1024}, "exp(-a*t) * sin(2*pi*b*t)"},
            formulaParameters,
            [](const SignalCanvas& canvas) -> SignalPainter { return FormulaPainter(canvas); },
            isComplexFormula};
}

} // namespace fftx
