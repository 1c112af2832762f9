#include "signal/Formula.h"

#include "core/DTypes.h"
#include "signal/Generators.h"

#include <gmock/gmock.h>
#include <muParser.h>

#include <cmath>
#include <numbers>

namespace fftx {
namespace {

Array formulaValues(const std::string& text, const Shape& shape = {1}) {
    return generate({"formula", {}, text}, shape, {}, Precision::Double).values;
}

std::string formulaRefusal(const std::string& text) {
    try {
        checkFormula(text);
    } catch (const Error& error) {
        return error.what();
    }
    return "accepted";
}

TEST(RealFormulas, GiveMuparsersOwnValuesToTheLastBit) {
    constexpr Index length = 1500;
    double t = 0, x = 0, n = 0, a = 5, c = 0.5;
    mu::Parser parser;
    for (const auto& [name, variable] : {std::pair{"t", &t}, {"x", &x}, {"n", &n}, {"a", &a}, {"c", &c}})
        parser.DefineVar(name, variable);
    parser.DefineConst("pi", std::numbers::pi);
    for (const char* text :
         {"exp(-a*t) * sin(2*pi*20*t) + cos(x) - tan(x)", "-t^2 + x^3 - x^4 + 2^-t^2 + x^0 + x^1 + 2^3^c",
          "10*t/4 - -x", "+t - +2", "(t + 0.25)*4 + (2 - x) + (x - x)", "atan2(-2*x, x - 1) + atan2(-x, -1)",
          "n < 3 || n >= 9 && x != 0 == 1", "(0.5 && 1) + (c && t) + (t <= c) + (t > c)",
          "n < 5 ? 1 : n < 9 ? x : t > c ? log(x) : 2 + 3", "x > 0 ? (t > 0.7 ? 1 : 2) : 3",
          "min(t, c, x) + max(0, sqrt(x)) + sum(t, x, 1) + avg(t, n)", "rint(9*x) + sign(x) + abs(x) + _pi + _e",
          "asin(x) + acos(x) + atan(n) + sinh(x) + cosh(x) + tanh(n) + asinh(x) + acosh(n + 1) + atanh(x)",
          "ln(n) + log2(n) + log10(n)", "sqrt(x)", "1/x", "7", "1e-1*n + 2.E+1"}) {
        std::string lower(text);
        std::ranges::replace(lower, 'E', 'e');
        parser.SetExpr(lower);
        const Array values = formulaValues(text, {length});
        ASSERT_EQ(values.dtype(), DType::Float64);
        for (Index i = 0; i < length; ++i) {
            n = double(i);
            t = n / length;
            x = (n - 750) / length;
            ASSERT_THAT(values.data<double>()[i], testing::AnyOf(parser.Eval(), testing::IsNan()))
                << text << " at " << i;
            ASSERT_EQ(std::isnan(values.data<double>()[i]), std::isnan(parser.Eval())) << text << " at " << i;
        }
    }
}

TEST(ComplexFormulas, FollowTheRulesOfComplexNumbers) {
    using std::numbers::pi;
    using Value = std::complex<double>;
    const std::pair<const char*, Value> exact[] = {{"i^2", -1},
                                                   {"(1+i)^8", 16},
                                                   {"(2i)^-2", -0.25},
                                                   {"1/2i", {0, -0.5}},
                                                   {"1j*.5J + 25e-2i", {-0.5, 0.25}},
                                                   {"-(1 - j)", {-1, 1}},
                                                   {"conj(1 + 2i)*np.conj(3)", {3, -6}},
                                                   {"(0*i)^0 + (0*i)^c", 1},
                                                   {"n > 0 ? i : 2", 2},
                                                   {"n < 1 ? i : 2", {0, 1}},
                                                   {"sum(i, 1, i) + avg(i, 3)", {2.5, 2.5}},
                                                   {"sqrt(-4 + 0i)", {0, 2}},
                                                   {"sinc(0i)", 1}};
    for (const auto& [text, value] : exact) {
        EXPECT_EQ(formulaValues(text).dtype(), DType::Complex128) << text;
        EXPECT_EQ(formulaValues(text).value({0}), value) << text;
    }
    const std::pair<const char*, Value> close[] = {{"e^(i*pi)", -1},
                                                   {"i^i", std::exp(-pi / 2)},
                                                   {"log(i) + ln(i)", {0, pi}},
                                                   {"cos(i) + sin(i)", {std::cosh(1), std::sinh(1)}}};
    for (const auto& [text, value] : close)
        EXPECT_LT(std::abs(formulaValues(text).value({0}) - value), 1e-15) << text;
}

TEST(ComplexFormulas, PartsAreRealAgain) {
    const std::pair<const char*, double> parts[] = {{"abs(3 + 4i)", 5},          {"re(3 + 4i) + np.real(i)", 3},
                                                    {"im(3 + 4i) + imag(7)", 4}, {"abs(2i) > 1 && 1", 1},
                                                    {"arg(i) / pi", 0.5},        {"angle(-1) / pi", 1}};
    for (const auto& [text, value] : parts) {
        EXPECT_EQ(formulaValues(text).dtype(), DType::Float64) << text;
        EXPECT_EQ(formulaValues(text).value({0}).real(), value) << text;
    }
}

TEST(ComplexFormulas, ALensAddsToOtherComponents) {
    const Array values = generate(parseGenerator("formula((r<0.25)*exp(i*a*r^2)):a=90,gain=2+formula(y)"), {12, 16}, {},
                                  Precision::Double)
                             .values;
    for (Index row = 0; row < 12; ++row) {
        for (Index column = 0; column < 16; ++column) {
            const double y = double(row - 6) / 12;
            const double r = std::hypot(double(column - 8) / 16, y);
            EXPECT_LT(std::abs(values.value({row, column}) - y - std::polar(r < 0.25 ? 2.0 : 0.0, 90 * r * r)), 1e-13);
        }
    }
}

TEST(ComplexFormulas, AreNeverTakenForTheirRealPart) {
    for (const char* text : {"i*x < 1", "i == i", "1 && i", "i ? 1 : 2", "floor(i)", "max(1, i*t)", "mod(t, i)",
                             "rect(i)", "sign(i)", "atan2(i, 1)", "(t > 0 ? i : 1) >= 0", "0*i > 1"})
        EXPECT_THAT(formulaRefusal(text), testing::HasSubstr("needs a real one")) << text;
    EXPECT_THAT(formulaRefusal("rint(i)"), testing::HasSubstr("\"rint\""));
}

TEST(FormulaErrors, NameTheCause) {
    const std::pair<const char*, const char*> cases[] = {{"exp(ix)", "no variable or function \"ix\""},
                                                         {"2 i", "operator is missing before \"i\""},
                                                         {"2pi", "operator is missing before \"pi\""},
                                                         {"2sin(t)", "operator is missing before \"sin\""},
                                                         {"2(t)", "operator is missing before \"(\""},
                                                         {"sin t", "bracket must follow \"sin\""},
                                                         {"sin(t", "\")\" is missing"},
                                                         {"t)", "closes nothing"},
                                                         {"t *", "ends too soon"},
                                                         {"t * / 2", "value is missing"},
                                                         {"t $ 2", "from \"$ 2\" on"},
                                                         {"mod(t)", "\"mod\" has too few"},
                                                         {"sin(t, 2)", "\"sin\" has too many"}};
    for (const auto& [text, cause] : cases)
        EXPECT_THAT(formulaRefusal(text), testing::HasSubstr(cause)) << text;
    for (const char* text : {"1e", "1e+", "2ii", "t ? 1", "t : 1", "()", "min()", "\"i\""})
        EXPECT_THAT(formulaRefusal(text), testing::HasSubstr("cannot be read")) << text;
}

} // namespace
} // namespace fftx
