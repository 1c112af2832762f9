#include "documents/ScriptSignal.h"

#include "core/DTypes.h"
#include "core/Text.h"
#include "documents/ScriptFormula.h"
#include "documents/ScriptParts.h"
#include "formats/Sensitivity.h"
#include "signal/Components.h"
#include "signal/FormulaSteps.h"
#include "signal/GeneratorDefinition.h"

#include <cctype>
#include <cmath>

namespace fftx {
namespace {

constexpr std::string_view numpyGeneratorsText =
#include "Generators.txt.inc"
    ;

constexpr Index mostWrittenSamples = Index{1} << 20;

/// The script draws a signal as generate() does: on a grid of its own axes, after one for the members of a batch.
struct ScriptGrid {
    Shape whole;
    std::vector<int> axes;
    Shape batch;
    Shape signal;

    ScriptGrid(const Shape& shape, const std::vector<int>& transformed)
        : whole(shape), axes(generatedAxesOf(transformed, int(shape.size()))) {
        for (int axis = 0; axis < std::ssize(shape); ++axis)
            (std::ranges::binary_search(axes, axis) ? signal : batch).push_back(shape[axis]);
    }

    Shape shape() const {
        Shape lengths = signal;
        if (!batch.empty())
            lengths.insert(lengths.begin(), elementCount(batch));
        return lengths;
    }

    std::string coordinates() const {
        std::vector<std::string> lengths{"nz", "ny", "nx"};
        std::vector<std::string> indices{"iz", "iy", "ix"};
        lengths.erase(lengths.begin(), lengths.end() - std::ssize(signal));
        indices.erase(indices.begin(), indices.end() - std::ssize(signal));
        if (!batch.empty()) {
            lengths.insert(lengths.begin(), "members");
            indices.insert(indices.begin(), "member");
        }
        return fmt::format("{} = {}\ngrid = {}\n{} = {}  # Where each sample lies.\n{}", fmt::join(lengths, ", "),
                           fmt::join(shape(), ", "), pythonTuple(lengths), fmt::join(indices, ", "),
                           indices.size() == 1 ? "np.arange(nx, dtype=float)" : "np.indices(grid, float, sparse=True)",
                           batch.empty() ? "" : "spread = 1 + member / members  # Tells the members apart.\n");
    }

    /// Brings `x` from the grid to the whole shape.
    std::string arrangement() const {
        std::string script;
        Shape split = batch;
        split.insert(split.end(), signal.begin(), signal.end());
        if (batch.size() > 1)
            script += fmt::format("x = x.reshape({})\n", pythonTuple(split));
        if (axes.front() != std::ssize(batch))
            script += fmt::format("x = np.moveaxis(x, range(-{}, 0), {})\n", axes.size(), pythonTuple(axes));
        return script;
    }
};

/// The functions of Generators.txt with their names, as they are for a signal of this many axes.
std::vector<std::pair<std::string, std::string>> numpyFunctions(std::size_t rank) {
    std::string text(numpyGeneratorsText.substr(numpyGeneratorsText.find("\n\n")));
    for (std::size_t open = text.rfind('{'); open != std::string::npos; open = text.rfind('{')) {
        const std::size_t close = text.find('}', open);
        const std::string inside = text.substr(open + 1, close - open - 1);
        const std::size_t bar = inside.find('|');
        const bool isLine = text[open - 1] == '\n';
        if (inside == "DIRECTION")
            text.replace(open, close + 1 - open, "{23|, angle}{3|, tilt}");
        else if (inside.find(char('0' + rank)) < bar)
            text.replace(open, close + 1 - open, inside.substr(bar + 1));
        else
            text.erase(open, close + (isLine ? 2 : 1) - open);
    }
    constexpr std::string_view start = "\n\ndef ";
    std::vector<std::pair<std::string, std::string>> functions;
    for (std::size_t at = text.find(start); at != std::string::npos;) {
        const std::size_t next = text.find(start, at + 1);
        const std::size_t name = at + start.size();
        functions.emplace_back(text.substr(name, text.find('(', name) - name), trimmed(text.substr(at, next - at)));
        at = next;
    }
    return functions;
}

bool callsFunction(std::string_view code, const std::string& name) {
    for (std::size_t at = code.find(name + '('); at != std::string_view::npos; at = code.find(name + '(', at + 1)) {
        const char before = at == 0 ? ' ' : code[at - 1];
        if (std::isalnum(static_cast<unsigned char>(before)) == 0 && before != '_' && before != '.')
            return true;
    }
    return false;
}

/// Separated by commas, on lines that an editor can show.
std::string wrappedItems(const std::vector<std::string>& items, std::size_t indent) {
    std::string text;
    std::size_t column = indent;
    for (const std::string& item : items) {
        if (!text.empty()) {
            const bool isFull = column + item.size() > 100;
            text += isFull ? ",\n" + std::string(indent, ' ') : ", ";
            column = isFull ? indent : column + 2;
        }
        text += item;
        column += item.size();
    }
    return text;
}

std::string pythonStrokes(std::string_view text) {
    std::string lists;
    for (const std::string_view stroke : split(text, ';')) {
        std::vector<std::string> numbers;
        for (const std::string_view word : split(stroke, ' ')) {
            if (!word.empty())
                numbers.push_back(pythonNumber(parseNumber(word)));
        }
        if (!numbers.empty())
            lists += fmt::format("    [{}],\n", wrappedItems(numbers, 5));
    }
    return "[\n" + lists + ']';
}

/// A parameter as the members of a batch have it; see SignalCanvas::variation().
std::string variedParameter(const std::string& generator, const std::string& name, const std::string& value) {
    if (name == "position")
        return value + " + np.ceil((spread - 1) * nx / 2)";
    const bool varies = name.starts_with("frequency") || name == "stop" || name == "sigma" || name == "size" ||
                        name == "diameter" || name == "spacing" || (name == "width" && generator == "pulse");
    return varies ? value + " * spread" : value;
}

class SignalScript {
public:
    SignalScript(const Settings& settings, const Shape& shape)
        : m_source(settings.source), m_grid(shape, settings.transform.axes),
          m_functions(numpyFunctions(m_grid.signal.size())) {}

    std::optional<std::string> write(DType dtype) {
        std::string code = "x = np.zeros(grid)\n";
        for (GeneratorSpec component : componentsOf(m_source.generator)) {
            component.parameters = parameterValues(component, m_grid.whole);
            const double gain = component.parameters.at("gain");
            component.parameters.erase("gain");
            const std::string lead = gain == 1 ? "x = x + " : fmt::format("x = x + {} * ", pythonNumber(gain));
            std::optional<std::string> values =
                component.name == "formula" ? formulaCall(component) : generatorCall(component, lead.size());
            if (!values && elementCount(m_grid.whole) > mostWrittenSamples)
                return std::nullopt;
            code += lead + (values ? *values : writtenSamples(component)) + '\n';
        }
        code += m_grid.arrangement();
        if (precisionOf(dtype) == Precision::Single)
            code += fmt::format("x = x.astype(np.{})  # FFT Explorer held it in single precision.\n", nameOf(dtype));
        SourceInfo info;
        for (const double factor : applyValueUnits(info, m_source))
            code += factor == 1 ? "" : fmt::format("x = x * {}  # By the sensor's sensitivity.\n", factor);
        code = m_formulas + code + binEdits();

        // A function calls only those before it.
        for (auto function = m_functions.rbegin(); function != m_functions.rend(); ++function) {
            if (callsFunction(code, function->first))
                code.insert(0, function->second + "\n\n\n");
        }
        return fmt::format("# The signal.\n{}\n\n{}\n# Its transform.\n", m_grid.coordinates(), code);
    }

private:
    std::optional<std::string> generatorCall(const GeneratorSpec& component, std::size_t column) const {
        const GeneratorInfo& info = generatorInfo(component.name);
        if (std::ranges::none_of(m_functions, [&](const auto& function) { return function.first == info.name; }))
            return std::nullopt;
        std::vector<std::string> arguments;
        if (!info.exampleText.empty())
            arguments.push_back(pythonStrokes(textOf(component)));
        for (const ParameterInfo& parameter : generatorParameters(info.name, m_grid.signal)) {
            const std::string& name = parameter.name;
            const std::string value = pythonNumber(component.parameters.at(name));
            arguments.push_back(fmt::format("{}={}", name == "noise" ? "noise_level" : name,
                                            m_grid.batch.empty() ? value : variedParameter(info.name, name, value)));
        }
        return fmt::format("{}({})", info.name, wrappedItems(arguments, column + info.name.size() + 1));
    }

    std::optional<std::string> formulaCall(const GeneratorSpec& component) {
        const std::optional<std::string> expression = numpyExpression(textOf(component));
        if (!expression)
            return std::nullopt;
        const std::vector<FormulaStep> steps = parseFormula(textOf(component), FormulaForm::AsWritten);
        std::vector<std::string> sliders;
        std::vector<std::string> arguments;
        for (const auto& [name, value] : component.parameters) {
            if (usesVariable(steps, name)) {
                sliders.push_back(name);
                arguments.push_back(fmt::format("{}={}", name, pythonNumber(value)));
            }
        }
        const std::string name = ++m_formulaCount == 1 ? "formula" : fmt::format("formula{}", m_formulaCount);
        if (std::ranges::count(steps, FormulaOperation::Choose, &FormulaStep::operation) > 0)
            m_formulas += "@np.errstate(all=\"ignore\")  # np.where computes the alternative that it drops, too.\n";
        m_formulas +=
            fmt::format("def {}({}):\n    {}\n", name, fmt::join(sliders, ", "), pythonString(textOf(component)));
        if (!sliders.empty())
            m_formulas += fmt::format("    [{0}] = np.array([{0}], float)\n", fmt::join(sliders, ", "));
        m_formulas += fmt::format("{}    return {}\n\n\n", formulaCoordinates(steps), *expression);
        return fmt::format("{}({})", name, fmt::join(arguments, ", "));
    }

    std::string formulaCoordinates(const std::vector<FormulaStep>& steps) const {
        std::string lines;
        const auto define = [&](std::string_view name, const std::string& value, bool isNeeded = false) {
            if (isNeeded || usesVariable(steps, name))
                lines += fmt::format("    {} = {}\n", name, value);
        };
        define("n", "ix");
        define("m", m_grid.batch.empty() ? "np.float64(0)" : "member");
        define("t", "ix / " + (m_source.rateHz ? pythonNumber(*m_source.rateHz) : "nx"));
        std::vector<std::string> squares;
        for (const std::string_view axis : {"x", "y", "z"}) {
            if (squares.size() == m_grid.signal.size()) {
                define(axis, "np.float64(0)");
                continue;
            }
            define(axis, fmt::format("(i{0} - n{0} // 2) / n{0}", axis), usesVariable(steps, "r"));
            squares.push_back(fmt::format("{}**2", axis));
        }
        define("r", fmt::format("np.sqrt({})", fmt::join(squares, " + ")));
        return lines;
    }

    std::string writtenSamples(const GeneratorSpec& component) const {
        std::vector<int> axes{-3, -2, -1};
        axes.erase(axes.begin(), axes.end() - std::ssize(m_grid.signal));
        const Array values = generate(component, m_grid.shape(), axes, Precision::Double, m_source.rateHz).values;
        std::vector<std::string> samples;
        samples.reserve(values.size());
        for (Index i = 0; i < values.size(); ++i) {
            const auto* parts = reinterpret_cast<const double*>(values.base());
            samples.push_back(isComplex(values.dtype()) ? fmt::format("complex({}, {})", pythonNumber(parts[2 * i]),
                                                                      pythonNumber(parts[2 * i + 1]))
                                                        : pythonNumber(parts[i]));
        }
        return fmt::format("np.reshape([  # This {} has no form in NumPy, so here are its samples.\n    {}], grid)",
                           generatorInfo(component.name).name, wrappedItems(samples, 4));
    }

    std::string binEdits() const {
        const Index length = elementCount(m_grid.whole);
        std::map<Index, BinEdit> merged;
        for (const BinEdit& edit : m_source.editedBins) {
            BinEdit& kept = merged[(edit.bin % length + length) % length];
            kept = {edit.bin, edit.amplitude ? edit.amplitude : kept.amplitude,
                    edit.degrees ? edit.degrees : kept.degrees};
        }
        const auto number = [](const std::optional<double>& value) { return value ? pythonNumber(*value) : "None"; };
        std::vector<std::string> edits;
        edits.reserve(merged.size());
        for (const auto& [bin, edit] : merged)
            edits.push_back(fmt::format("({}, {}, {})", edit.bin, number(edit.amplitude), number(edit.degrees)));
        return edits.empty() ? "" : fmt::format("x = set_bins(x, [{}])\n", wrappedItems(edits, 17));
    }

    const SourceSettings& m_source;
    ScriptGrid m_grid;
    std::vector<std::pair<std::string, std::string>> m_functions;
    /// The functions that stand for formulas.
    std::string m_formulas;
    int m_formulaCount = 0;
};

} // namespace

std::optional<std::string> scriptSignal(const Settings& settings, const Dataset& data) {
    const SourceSettings& source = settings.source;
    if (!source.path.empty() || source.generator.name.empty())
        return std::nullopt;
    const Shape& shape = source.shape.empty() ? generatorInfo(source.generator.name).defaultShape : source.shape;
    return data.shape() == shape ? SignalScript(settings, shape).write(data.dtype()) : std::nullopt;
}

} // namespace fftx
