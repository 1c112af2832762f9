#include "signal/Generators.h"

#include "core/DTypes.h"
#include "core/Parallel.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "signal/GeneratorDefinition.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

const std::vector<GeneratorDefinition>& generatorDefinitions() {
    static const std::vector<GeneratorDefinition> definitions{
        tonesGenerator(),        //
        chirpGenerator(),        //
        squareGenerator(),       //
        sawtoothGenerator(),     //
        impulseGenerator(),      //
        pulseGenerator(),        //
        gaussianGenerator(),     //
        noiseGenerator(),        //
        gratingGenerator(),      //
        checkerboardGenerator(), //
        discGenerator(),         //
        slitsGenerator(),        //
        zonePlateGenerator(),    //
    };
    return definitions;
}

const GeneratorDefinition& generatorNamed(std::string_view name) {
    std::string key = lowercase(name);
    std::erase_if(key, [](char c) { return c == '-' || c == '_' || c == ' '; });
    std::vector<std::string> names;
    for (const GeneratorDefinition& definition : generatorDefinitions()) {
        if (definition.info.name == key)
            return definition;
        names.push_back(definition.info.name);
    }
    throw Error(ErrorCode::Usage, fmt::format("There is no generator \"{}\".", name),
                fmt::format("Choose from {}.", fmt::join(names, ", ")));
}

std::vector<ParameterInfo> everyParameter(const GeneratorDefinition& definition, const Shape& shape) {
    const Shape& lengths = shape.empty() ? definition.info.defaultShape : shape;
    return definition.parameters(double(*std::max_element(lengths.begin(), lengths.end())));
}

std::map<std::string, double> parameterValues(const GeneratorSpec& spec, const Shape& shape) {
    const std::vector<ParameterInfo> infos = everyParameter(generatorNamed(spec.name), shape);
    std::map<std::string, double> values;
    std::vector<std::string> names;
    for (const ParameterInfo& info : infos) {
        const auto given = spec.parameters.find(info.name);
        const double value = given == spec.parameters.end() ? info.defaultValue : given->second;
        if (!(std::abs(value) <= 1e15) || (info.isInteger && value != std::floor(value)))
            throw Error(ErrorCode::Usage, fmt::format("The parameter \"{}\" cannot be {}.", info.name, value),
                        fmt::format("Try a {}number from {} to {}.", info.isInteger ? "whole " : "", info.minimum,
                                    info.maximum));
        values[info.name] = value;
        names.push_back(info.name);
    }
    for (const auto& given : spec.parameters) {
        if (!values.contains(given.first))
            throw Error(ErrorCode::Usage,
                        fmt::format("The generator \"{}\" has no parameter \"{}\".", spec.name, given.first),
                        fmt::format("It has {}.", fmt::join(names, ", ")));
    }
    return values;
}

/// A view of `array` with the batch axes first, followed by exactly three signal axes: z, y and x.
Layout batchThenSignal(const Layout& array, const std::vector<int>& signalAxes) {
    Layout view;
    const auto append = [&](Index length, Index stride) {
        view.shape.push_back(length);
        view.strides.push_back(stride);
    };
    for (int axis = 0; axis < array.rank(); ++axis) {
        if (!std::binary_search(signalAxes.begin(), signalAxes.end(), axis))
            append(array.shape[axis], array.strides[axis]);
    }
    for (std::size_t missing = signalAxes.size(); missing < 3; ++missing)
        append(1, 0);
    for (const int axis : signalAxes)
        append(array.shape[axis], array.strides[axis]);
    return view;
}

Index offsetOfRow(const Layout& view, Index row) {
    Index offset = 0;
    for (int axis = view.rank() - 2; axis >= 0; --axis) {
        offset += row % view.shape[axis] * view.strides[axis];
        row /= view.shape[axis];
    }
    return offset;
}

template <class Real>
void storeSignalRun(const SignalRun& run, Real* target, Index stride) {
    for (std::size_t i = 0; i < run.real.size(); ++i)
        target[Index(i) * stride] = Real(run.real[i]);
    for (std::size_t i = 0; i < run.imaginary.size(); ++i)
        target[Index(i) * stride + 1] = Real(run.imaginary[i]);
}

template <class Real>
void paintSignal(const GeneratorDefinition& definition, const std::map<std::string, double>& parameters,
                 const std::vector<int>& signalAxes, const Array& values) {
    constexpr Index runLength = 1024;
    const Layout view = batchThenSignal(values.layout(), signalAxes);
    const Index nx = view.shape.end()[-1];
    const Index ny = view.shape.end()[-2];
    const Index nz = view.shape.end()[-3];
    const Index rows = values.size() / nx;
    const Index runsPerRow = (nx + runLength - 1) / runLength;
    const Index parts = isComplex(values.dtype()) ? 2 : 1;

    parallelFor(rows * runsPerRow, 4 * std::min(nx, runLength), [&](Index begin, Index end) {
        SignalCanvas canvas{
            parameters, {double(nx), double(ny), double(nz)}, int(signalAxes.size()), -1, rows / (ny * nz)};
        SignalPainter painter;
        std::vector<double> buffer;
        for (Index item = begin; item < end; ++item) {
            const Index row = item / runsPerRow;
            const Index x = item % runsPerRow * runLength;
            if (const Index member = row / (ny * nz); member != canvas.member) {
                canvas.member = member;
                painter = definition.painter(canvas);
            }
            const Index count = std::min(runLength, nx - x);
            buffer.assign(count * parts, 0);
            const SignalRun run{{double(x), double(row % ny), double(Index(row / ny) % nz)},
                                std::span(buffer).first(count),
                                std::span(buffer).subspan(count),
                                row * nx + x};
            painter(run);
            const Index offset = offsetOfRow(view, row) + x * view.strides.back();
            storeSignalRun(run, reinterpret_cast<Real*>(values.base()) + offset * parts, view.strides.back() * parts);
        }
    });
}

} // namespace

const std::vector<GeneratorInfo>& generators() {
    static const std::vector<GeneratorInfo> infos = [] {
        std::vector<GeneratorInfo> list;
        for (const GeneratorDefinition& definition : generatorDefinitions())
            list.push_back(definition.info);
        return list;
    }();
    return infos;
}

std::vector<ParameterInfo> generatorParameters(const std::string& name, const Shape& shape) {
    const GeneratorDefinition& definition = generatorNamed(name);
    const std::size_t rank = (shape.empty() ? definition.info.defaultShape : shape).size();
    std::vector<ParameterInfo> infos = everyParameter(definition, shape);
    std::erase_if(infos, [rank](const ParameterInfo& info) {
        return (rank < 2 && (info.name == "angle" || info.name == "height")) || (rank < 3 && info.name == "tilt");
    });
    return infos;
}

Dataset generate(const GeneratorSpec& spec, const Shape& shape, const std::vector<int>& axes, Precision precision) {
    const GeneratorDefinition& definition = generatorNamed(spec.name);
    const Shape& lengths = shape.empty() ? definition.info.defaultShape : shape;
    if (elementCount(lengths) == 0)
        throw Error(ErrorCode::Usage, "The shape has an axis of length 0.", "Give positive lengths, such as 512x512.");
    const std::map<std::string, double> parameters = parameterValues(spec, lengths);

    // A signal has at most three axes; any before them vary as the batch does.
    std::vector<int> signalAxes = normalizedAxes(axes, int(lengths.size()));
    std::sort(signalAxes.begin(), signalAxes.end());
    if (signalAxes.size() > 3)
        signalAxes.erase(signalAxes.begin(), signalAxes.end() - 3);

    const bool complex = parameters.contains("complex") && parameters.at("complex") != 0;
    const Precision stored = precision == Precision::Single ? Precision::Single : Precision::Double;
    const Array values = Array::uninitialized(complex ? complexType(stored) : realType(stored), lengths);
    if (stored == Precision::Single)
        paintSignal<float>(definition, parameters, signalAxes, values);
    else
        paintSignal<double>(definition, parameters, signalAxes, values);
    return plainDataset(values, definition.info.title);
}

GeneratorSpec parseGenerator(std::string_view text) {
    const std::size_t colon = text.find(':');
    GeneratorSpec spec{generatorNamed(trimmed(text.substr(0, colon))).info.name};
    if (colon == std::string_view::npos)
        return spec;
    for (const std::string_view pair : split(text.substr(colon + 1), ',')) {
        const std::size_t equals = pair.find('=');
        if (equals == std::string_view::npos)
            throw Error(ErrorCode::Usage, fmt::format("\"{}\" is not a parameter with a value.", pair),
                        "Write it as tones:frequency=10.5,amplitude=2, with a decimal point.");
        spec.parameters[lowercase(trimmed(pair.substr(0, equals)))] = parseNumber(pair.substr(equals + 1));
    }
    parameterValues(spec, {});
    return spec;
}

std::string formatGenerator(const GeneratorSpec& spec) {
    std::string text = spec.name;
    char separator = ':';
    for (const auto& [name, value] : spec.parameters) {
        text += fmt::format("{}{}={}", separator, name, value);
        separator = ',';
    }
    return text;
}

} // namespace fftx
