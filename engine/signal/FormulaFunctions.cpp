#include "signal/FormulaFunctions.h"

#include <muParser.h>

#include <cmath>
#include <map>
#include <numbers>
#include <numeric>

namespace fftx {
namespace {

template <class Value>
Value normalisedSinc(Value v) {
    return v == 0.0 ? Value(1) : std::sin(std::numbers::pi * v) / (std::numbers::pi * v);
}

} // namespace

void defineFormulaFunctions(mu::Parser& parser) {
    const auto define = [&](std::initializer_list<const char*> names, double (*function)(double)) {
        for (const char* name : names)
            parser.DefineFun(name, function);
    };
    define({"floor"}, [](double v) { return std::floor(v); });
    define({"sinc"}, normalisedSinc<double>);
    define({"rect"}, [](double v) { return std::abs(v) < 0.5 ? 1 : std::abs(v) == 0.5 ? 0.5 : 0; });
    define({"re", "real"}, [](double v) { return v; });
    define({"im", "imag"}, [](double) { return 0.0; });
    define({"conj"}, [](double v) { return v; });
    define({"arg", "angle"}, [](double v) { return std::atan2(0.0, v); });
    parser.DefineFun(
        "mod", +[](double v, double period) { return v - period * std::floor(v / period); });
}

ComplexForm complexFormOf(std::string_view function) {
    using Value = std::complex<double>;
    using Values = std::span<const Value>;
    static const std::map<std::string_view, ComplexForm> forms{
        {"abs", {[](Values v) { return Value(std::abs(v[0])); }, true}},
        {"angle", {[](Values v) { return Value(std::arg(v[0])); }, true}},
        {"re", {[](Values v) { return Value(v[0].real()); }, true}},
        {"im", {[](Values v) { return Value(v[0].imag()); }, true}},
        {"conj", {[](Values v) { return std::conj(v[0]); }}},
        {"exp", {[](Values v) { return std::exp(v[0]); }}},
        {"ln", {[](Values v) { return std::log(v[0]); }}},
        {"log2", {[](Values v) { return std::log(v[0]) / std::numbers::ln2; }}},
        {"log10", {[](Values v) { return std::log10(v[0]); }}},
        {"sqrt", {[](Values v) { return std::sqrt(v[0]); }}},
        {"sin", {[](Values v) { return std::sin(v[0]); }}},
        {"cos", {[](Values v) { return std::cos(v[0]); }}},
        {"tan", {[](Values v) { return std::tan(v[0]); }}},
        {"sinh", {[](Values v) { return std::sinh(v[0]); }}},
        {"cosh", {[](Values v) { return std::cosh(v[0]); }}},
        {"tanh", {[](Values v) { return std::tanh(v[0]); }}},
        {"asin", {[](Values v) { return std::asin(v[0]); }}},
        {"acos", {[](Values v) { return std::acos(v[0]); }}},
        {"atan", {[](Values v) { return std::atan(v[0]); }}},
        {"asinh", {[](Values v) { return std::asinh(v[0]); }}},
        {"acosh", {[](Values v) { return std::acosh(v[0]); }}},
        {"atanh", {[](Values v) { return std::atanh(v[0]); }}},
        {"sinc", {[](Values v) { return normalisedSinc(v[0]); }}},
        {"sum", {[](Values v) { return std::accumulate(v.begin(), v.end(), Value()); }}},
        {"avg", {[](Values v) { return std::accumulate(v.begin(), v.end(), Value()) / double(v.size()); }}}};
    // Of a function's names, parseFormula() gives the first in the alphabet.
    const auto found = forms.find(function);
    return found == forms.end() ? ComplexForm() : found->second;
}

} // namespace fftx
