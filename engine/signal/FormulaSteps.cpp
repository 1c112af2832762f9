#include "signal/FormulaSteps.h"

#include "core/Text.h"
#include "signal/FormulaFunctions.h"

#include <fftexplorer/Error.h>
#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace fftx {
namespace {

constexpr std::string_view formulaDigits = "0123456789.";
constexpr std::string_view formulaNameCharacters = "0123456789._abcdefghijklmnopqrstuvwxyz";

/// "2i" and "1e-3j" become bracketed products, so that 1/2i is -0.5i, as in Python.
std::string withImaginaryProducts(const std::string& text) {
    const auto endOf = [&](std::string_view characters, std::size_t from) {
        return std::min(text.find_first_not_of(characters, from), text.size());
    };
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        std::size_t number = endOf(formulaDigits, at);
        if (number > at && text[number] == 'e')
            number = endOf(formulaDigits, number + (text[number + 1] == '-' || text[number + 1] == '+' ? 2 : 1));
        const std::size_t end = std::max(endOf(formulaNameCharacters, number), at + 1);
        if (number > at && end == number + 1 && (text[number] == 'i' || text[number] == 'j'))
            result += fmt::format("({}*i)", text.substr(at, number - at));
        else
            result.append(text, at, end - at);
        at = end;
    }
    return result;
}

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
    return withImaginaryProducts(text);
}

/// muparser's own messages give places in the text that it was handed, which is not quite what was typed.
std::string causeOfParseError(const mu::ParserError& error, const mu::Parser& parser) {
    const std::string& token = error.GetToken();
    const std::string word = token.substr(0, token.find_first_not_of(formulaNameCharacters));
    switch (error.GetCode()) {
    case mu::ecUNASSIGNABLE_TOKEN:
        if (parser.GetFunDef().contains(word))
            return fmt::format("A bracket must follow \"{}\" directly.", word);
        return word.empty() ? fmt::format("It makes no sense from \"{:.20}\" on.", trimmed(token))
                            : fmt::format("There is no variable or function \"{:.40}\".", word);
    case mu::ecUNEXPECTED_VAL:
    case mu::ecUNEXPECTED_VAR:
    case mu::ecUNEXPECTED_FUN: return fmt::format("An operator is missing before \"{:.40}\".", word);
    case mu::ecUNEXPECTED_OPERATOR: return fmt::format("A value is missing beside \"{:.2}\".", token);
    case mu::ecUNEXPECTED_PARENS:
        return token == "(" ? "An operator is missing before \"(\"." : "A \")\" comes too early, or closes nothing.";
    case mu::ecMISSING_PARENS: return "A \")\" is missing.";
    case mu::ecUNEXPECTED_EOF: return "It ends too soon.";
    case mu::ecTOO_MANY_PARAMS: return fmt::format("\"{}\" has too many arguments.", token);
    case mu::ecTOO_FEW_PARAMS: return fmt::format("\"{}\" has too few arguments.", token);
    default: break;
    }
    const std::string message(trimmed(error.GetMsg()));
    return message.ends_with('.') ? message : message + '.';
}

/// Turns muparser's bytecode into steps, and follows which values are complex.
class BytecodeReader {
public:
    explicit BytecodeReader(const mu::Parser& parser) : m_parser(parser) {
        for (const mu::SToken& token : std::span(parser.GetByteCode().GetBase(), parser.GetByteCode().GetSize()))
            read(token);
    }

    std::vector<FormulaStep> steps;

private:
    using enum FormulaOperation;

    void read(const mu::SToken& token) {
        switch (token.Cmd) {
        case mu::cmVAL: return addNumber(token.Val.data2);
        case mu::cmVAR: return addVariable(token);
        case mu::cmVARPOW2: return addProduct(token, 2);
        case mu::cmVARPOW3: return addProduct(token, 3);
        case mu::cmVARPOW4: return addProduct(token, 4);
        case mu::cmVARMUL: return addLinear(token);
        case mu::cmFUNC: return addCall(token);
        // Nothing has side effects, so both alternatives can be computed before one is chosen.
        case mu::cmIF:
        case mu::cmELSE:
        case mu::cmEND: return;
        case mu::cmENDIF: return add({Choose, "?", 3}, true);
        default: return addOperator(token.Cmd);
        }
    }

    void addNumber(double number) { add({.number = number}); }

    void addVariable(const mu::SToken& token) {
        for (const auto& [name, address] : m_parser.GetVar()) {
            const bool isUnit = name == "i" || name == "j";
            if (address == token.Val.ptr)
                add({.operation = isUnit ? ImaginaryUnit : Variable, .name = name, .isComplex = isUnit});
        }
    }

    void addProduct(const mu::SToken& variable, int factors) {
        addVariable(variable);
        for (int i = 1; i < factors; ++i) {
            addVariable(variable);
            addOperator(mu::cmMUL);
        }
    }

    void addLinear(const mu::SToken& token) {
        const double factor = token.Val.data;
        const double offset = token.Val.data2;
        if (factor != 1)
            addNumber(factor);
        addVariable(token);
        if (factor != 1)
            addOperator(mu::cmMUL);
        // Adding zero does change a product that is -0.
        if (offset != 0 || factor <= 0) {
            addNumber(std::abs(offset));
            addOperator(offset < 0 ? mu::cmSUB : mu::cmADD);
        }
    }

    void addOperator(mu::ECmdCode code) {
        static const std::map<mu::ECmdCode, std::pair<FormulaOperation, const char*>> operators{
            {mu::cmADD, {Add, "+"}},         {mu::cmSUB, {Subtract, "-"}}, {mu::cmMUL, {Multiply, "*"}},
            {mu::cmDIV, {Divide, "/"}},      {mu::cmPOW, {Power, "^"}},    {mu::cmLT, {Less, "<"}},
            {mu::cmLE, {LessOrEqual, "<="}}, {mu::cmGT, {Greater, ">"}},   {mu::cmGE, {GreaterOrEqual, ">="}},
            {mu::cmEQ, {Equal, "=="}},       {mu::cmNEQ, {Unequal, "!="}}, {mu::cmLAND, {And, "&&"}},
            {mu::cmLOR, {Or, "||"}}};
        const auto found = operators.find(code);
        if (found == operators.end())
            throw mu::ParserError("It has an operator that formulas lack.");
        add({found->second.first, found->second.second, 2}, found->second.first <= Power);
    }

    void addCall(const mu::SToken& token) {
        const mu::erased_fun_type function = token.Fun.cb._pRawFun;
        FormulaStep step{Call, {}, std::abs(token.Fun.argc)};
        if (token.Fun.argc < 0)
            step.ofMany = reinterpret_cast<mu::multfun_type>(function);
        else if (step.operands == 0)
            step.ofNone = reinterpret_cast<mu::fun_type0>(function);
        else if (step.operands == 1)
            step.ofOne = reinterpret_cast<mu::fun_type1>(function);
        else
            step.ofTwo = reinterpret_cast<mu::fun_type2>(function);

        for (const auto& [name, callback] : m_parser.GetFunDef()) {
            if (callback.GetAddr() == reinterpret_cast<void*>(function)) {
                const ComplexForm form = complexFormOf(name);
                step.name = name;
                step.ofComplex = form.function;
                return add(std::move(step), form.function != nullptr, form.givesReal);
            }
        }
        // The two signs are functions with no name.
        if (step.ofOne != nullptr && step.ofOne(1) < 0)
            add({Negate, "-", 1}, true);
    }

    void add(FormulaStep step, bool allowsComplex = false, bool givesReal = false) {
        if (std::ssize(m_areComplex) < step.operands)
            throw mu::ParserError("A value is missing.");
        const auto first = m_areComplex.end() - step.operands;
        step.takesComplex = std::find(first, m_areComplex.end(), true) != m_areComplex.end();
        if (step.takesComplex && (!allowsComplex || (step.operation == Choose && *first)))
            throw Error(ErrorCode::Usage,
                        fmt::format("The formula gives a complex value to \"{}\", which needs a real one.", step.name),
                        "Take its abs(), arg(), re() or im() first.");
        step.isComplex |= step.takesComplex && !givesReal;
        m_areComplex.erase(first, m_areComplex.end());
        m_areComplex.push_back(step.isComplex);
        steps.push_back(std::move(step));
    }

    const mu::Parser& m_parser;
    /// For each value on the stack.
    std::vector<bool> m_areComplex;
};

} // namespace

std::vector<FormulaStep> parseFormula(std::string_view text, FormulaForm form) {
    // To muparser, i is one more real variable. It only reads the text, and its own result is not used.
    std::map<std::string, double> variables;
    mu::Parser parser;
    try {
        for (const char* name : {"t", "x", "y", "z", "r", "n", "m", "a", "b", "c", "i", "j"})
            parser.DefineVar(name, &variables[name]);
        parser.DefineConst("pi", std::numbers::pi);
        parser.DefineConst("e", std::numbers::e);
        defineFormulaFunctions(parser);
        parser.EnableOptimizer(form == FormulaForm::Merged);
        parser.SetExpr(plainFormula(text));
        parser.Eval();
        if (parser.GetNumResults() != 1)
            throw Error(ErrorCode::Usage, "A comma cuts the formula in two.", "Write numbers with a decimal point.");
        return BytecodeReader(parser).steps;
    } catch (const mu::ParserError& error) {
        throw Error(ErrorCode::Usage, "The formula cannot be read. " + causeOfParseError(error, parser),
                    "It may use t, x, y, z, r, n, m, a, b, c, pi and i; write products with *.");
    }
}

bool usesVariable(const std::vector<FormulaStep>& steps, std::string_view name) {
    return std::ranges::any_of(steps, [&](const FormulaStep& step) {
        return step.operation == FormulaOperation::Variable && step.name == name;
    });
}

} // namespace fftx
