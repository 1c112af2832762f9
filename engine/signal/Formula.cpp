#include "signal/Formula.h"

#include "core/Text.h"
#include "signal/GeneratorDefinition.h"

#include <fmt/format.h>
#include <muParser.h>

#include <cmath>
#include <numbers>

namespace fftx {
namespace {

/// The spellings that NumPy and word processors teach, as muparser's.
std::string plainFormula(std::string_view typed) {
    std::string text = lowercase(typed);
    for (const auto& [from, to] : {std::pair<std::string_view, std::string_view>{"**", "^"},
                                   {"np.", ""},
                                   {"π", "pi"},
                                   {"−", "-"},
                                   {"×", "*"},
                                   {"·", "*"}}) {
        for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at))
            text.replace(at, from.size(), to);
    }
    // muparser would assign to the variable, where a comparison is nearly always meant.
    for (std::size_t at = text.find('='); at != std::string::npos; at = text.find('=', at + 1)) {
        if (text[at + 1] != '=' && (at == 0 || std::string_view("<>=!").find(text[at - 1]) == std::string::npos))
            throw Error(ErrorCode::Usage, "A formula cannot assign with \"=\".",
                        "Give only its right-hand side, and compare with \"==\".");
    }
    return text;
}

/// Stays in place, because the parser holds the addresses of its variables.
class Formula {
public:
    explicit Formula(std::string_view text) {
        try {
            defineNames();
            m_parser.SetExpr(plainFormula(text));
            m_parser.Eval();
        } catch (const mu::ParserError& error) {
            std::string message(trimmed(error.GetMsg()));
            message += message.ends_with('.') ? "" : ".";
            throw Error(ErrorCode::Usage, "The formula cannot be read. " + message,
                        "It may use t, x, y, z, r, n, m, a, b, c and pi; write products with *.");
        }
        if (m_parser.GetNumResults() != 1)
            throw Error(ErrorCode::Usage, "A comma cuts the formula in two.", "Write numbers with a decimal point.");
    }
    Formula(const Formula&) = delete;
    Formula& operator=(const Formula&) = delete;

    double value() const { return m_parser.Eval(); }
    bool uses(const char* variable) const { return m_parser.GetUsedVar().contains(variable); }

    double t = 0, x = 0, y = 0, z = 0, r = 0, n = 0, m = 0, a = 0, b = 0, c = 0;

private:
    void defineNames() {
        using std::numbers::pi;
        for (const auto& [name, variable] : {std::pair{"t", &t},
                                             {"x", &x},
                                             {"y", &y},
                                             {"z", &z},
                                             {"r", &r},
                                             {"n", &n},
                                             {"m", &m},
                                             {"a", &a},
                                             {"b", &b},
                                             {"c", &c}})
            m_parser.DefineVar(name, variable);
        m_parser.DefineConst("pi", pi);
        m_parser.DefineConst("e", std::numbers::e);
        m_parser.DefineFun(
            "floor", +[](double v) { return std::floor(v); });
        m_parser.DefineFun(
            "mod", +[](double v, double period) { return v - period * std::floor(v / period); });
        m_parser.DefineFun(
            "sinc", +[](double v) { return v == 0 ? 1 : std::sin(pi * v) / (pi * v); });
        m_parser.DefineFun(
            "rect", +[](double v) { return std::abs(v) < 0.5    ? 1
                                           : std::abs(v) == 0.5 ? 0.5
                                                                : 0; });
    }

    mu::Parser m_parser;
};

std::vector<ParameterInfo> formulaParameters(double) {
    return {
        {"a", "The formula's a", 5, 0, 50}, {"b", "The formula's b", 20, 0, 100}, {"c", "The formula's c", 0.5, -1, 1}};
}

SignalPainter formulaPainter(const SignalCanvas& canvas) {
    const auto formula = std::make_shared<Formula>(canvas.text);
    formula->a = canvas["a"];
    formula->b = canvas["b"];
    formula->c = canvas["c"];
    formula->m = double(canvas.member);
    return pointPainter(
        [formula, size = canvas.size, rate = canvas.rateHz.value_or(canvas.size.x)](const SignalPoint& point) {
            const auto centred = [](double index, double length) { return (index - std::floor(length / 2)) / length; };
            Formula& f = *formula;
            f.n = point.x;
            f.t = point.x / rate;
            f.x = centred(point.x, size.x);
            f.y = centred(point.y, size.y);
            f.z = centred(point.z, size.z);
            f.r = std::sqrt(f.x * f.x + f.y * f.y + f.z * f.z);
            return f.value();
        });
}

} // namespace

void checkFormula(std::string_view text) {
    const Formula formula(text);
}

bool countsFromTheMiddle(std::string_view text) {
    const Formula formula(text);
    return (formula.uses("x") || formula.uses("y") || formula.uses("z") || formula.uses("r")) && !formula.uses("t") &&
           !formula.uses("n");
}

GeneratorDefinition formulaGenerator() {
    return {{"formula", "Formula", "Any expression in t, or in x, y and z", {1024}, "exp(-a*t) * sin(2*pi*b*t)"},
            formulaParameters,
            formulaPainter};
}

} // namespace fftx
