#include "signal/Generators.h"

#include "core/DTypes.h"
#include "core/Parallel.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "signal/Components.h"
#include "signal/ContinuousWave.h"
#include "signal/GeneratorDefinition.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

const std::vector<GeneratorDefinition>& generatorDefinitions() {
    static const std::vector<GeneratorDefinition> definitions{
        toneGenerator(),         //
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
        polygonGenerator(),      //
        slitsGenerator(),        //
        zonePlateGenerator(),    //
        formulaGenerator(),      //
        traceGenerator(),        //
        apertureGenerator(),     //
        curveGenerator(),        //
    };
    return definitions;
}

std::vector<ParameterInfo> everyParameter(const GeneratorDefinition& definition, const Shape& shape) {
    const Shape& lengths = shape.empty() ? definition.info.defaultShape : shape;
    return definition.parameters(double(*std::max_element(lengths.begin(), lengths.end())));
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

struct SignalComponent {
    const GeneratorDefinition* definition;
    std::map<std::string, double> parameters;
    std::string text;
    bool isComplex = definition->isComplexText != nullptr
                         ? definition->isComplexText(text)
                         : parameters.contains("complex") && parameters.at("complex") != 0;
};

/// Applies a component's gain, and lets it start from zeros however many came before it.
SignalPainter addingPainter(const SignalComponent& component, const SignalCanvas& canvas) {
    return [paint = component.definition->painter(canvas), gain = canvas["gain"], isComplex = component.isComplex,
            own = std::vector<double>()](const SignalRun& run) mutable {
        const std::size_t count = run.real.size();
        own.assign(isComplex ? 2 * count : count, 0);
        paint({run.start, std::span(own).first(count), std::span(own).subspan(count), run.serial});
        for (std::size_t i = 0; i < count; ++i)
            run.real[i] += gain * own[i];
        for (std::size_t i = count; i < own.size(); ++i)
            run.imaginary[i - count] += gain * own[i];
    };
}

template <class Real>
void paintSignal(const std::vector<SignalComponent>& components, const std::vector<int>& signalAxes,
                 std::optional<double> rateHz, double shift, const Array& values) {
    constexpr Index runLength = 1024;
    const Layout view = batchThenSignal(values.layout(), signalAxes);
    const Index nx = view.shape.end()[-1];
    const Index ny = view.shape.end()[-2];
    const Index nz = view.shape.end()[-3];
    const Index rows = values.size() / nx;
    const Index runsPerRow = (nx + runLength - 1) / runLength;
    const Index parts = isComplex(values.dtype()) ? 2 : 1;

    parallelFor(rows * runsPerRow, 4 * std::min(nx, runLength), [&](Index begin, Index end) {
        Index paintedMember = -1;
        std::vector<SignalPainter> painters;
        std::vector<double> buffer;
        for (Index item = begin; item < end; ++item) {
            const Index row = item / runsPerRow;
            const Index x = item % runsPerRow * runLength;
            if (const Index member = row / (ny * nz); member != paintedMember) {
                paintedMember = member;
                painters.clear();
                for (const SignalComponent& component : components) {
                    const SignalPoint size{double(nx), double(ny), double(nz)};
                    painters.push_back(addingPainter(component, {component.parameters, size, int(signalAxes.size()),
                                                                 member, rows / (ny * nz), component.text, rateHz}));
                }
            }
            const Index count = std::min(runLength, nx - x);
            buffer.assign(count * parts, 0);
            const SignalRun run{{double(x) + shift, double(row % ny), double(Index(row / ny) % nz)},
                                std::span(buffer).first(count),
                                std::span(buffer).subspan(count),
                                row * nx + x};
            for (const SignalPainter& painter : painters)
                painter(run);
            const Index offset = offsetOfRow(view, row) + x * view.strides.back();
            storeSignalRun(run, reinterpret_cast<Real*>(values.base()) + offset * parts, view.strides.back() * parts);
        }
    });
}

} // namespace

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

std::map<std::string, double> parameterValues(const GeneratorSpec& component, const Shape& shape) {
    std::vector<ParameterInfo> infos = everyParameter(generatorNamed(component.name), shape);
    infos.push_back(gainParameter());
    std::map<std::string, double> values;
    std::vector<std::string> names;
    for (const ParameterInfo& info : infos) {
        const auto given = component.parameters.find(info.name);
        const double value = given == component.parameters.end() ? info.defaultValue : given->second;
        if (!(std::abs(value) <= 1e15) || (info.isInteger && value != std::floor(value)))
            throw Error(ErrorCode::Usage, fmt::format("The parameter \"{}\" cannot be {}.", info.name, value),
                        fmt::format("Try a {}number from {} to {}.", info.isInteger ? "whole " : "", info.minimum,
                                    info.maximum));
        values[info.name] = value;
        names.push_back(info.name);
    }
    for (const auto& given : component.parameters) {
        if (!values.contains(given.first))
            throw Error(ErrorCode::Usage,
                        fmt::format("The generator \"{}\" has no parameter \"{}\".", component.name, given.first),
                        fmt::format("It has {}.", fmt::join(names, ", ")));
    }
    return values;
}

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

std::vector<int> generatedAxesOf(const std::vector<int>& axes, int rank) {
    std::vector<int> signalAxes = normalizedAxes(axes, rank);
    std::sort(signalAxes.begin(), signalAxes.end());
    if (signalAxes.size() > 3)
        signalAxes.erase(signalAxes.begin(), signalAxes.end() - 3);
    return signalAxes;
}

Dataset generate(const GeneratorSpec& spec, const Shape& shape, const std::vector<int>& axes, Precision precision,
                 std::optional<double> rateHz) {
    return generateShifted(spec, shape, axes, precision, rateHz, 0);
}

Dataset generateShifted(const GeneratorSpec& spec, const Shape& shape, const std::vector<int>& axes,
                        Precision precision, std::optional<double> rateHz, double shift) {
    const GeneratorDefinition& definition = generatorNamed(spec.name);
    const Shape& lengths = shape.empty() ? definition.info.defaultShape : shape;
    if (elementCount(lengths) == 0)
        throw Error(ErrorCode::Usage, "The shape has an axis of length 0.", "Give positive lengths, such as 512x512.");
    std::vector<SignalComponent> components;
    std::string title;
    for (const GeneratorSpec& component : componentsOf(spec)) {
        const GeneratorDefinition& own = generatorNamed(component.name);
        components.push_back(
            {&own, parameterValues(component, lengths), component.text.value_or(own.info.exampleText)});
        title += title.empty() ? own.info.title : " + " + lowercase(own.info.title);
    }

    const std::vector<int> signalAxes = generatedAxesOf(axes, int(lengths.size()));
    const bool complex = std::ranges::any_of(components, &SignalComponent::isComplex);
    const Precision stored = precision == Precision::Single ? Precision::Single : Precision::Double;
    const Array values = Array::uninitialized(complex ? complexType(stored) : realType(stored), lengths);
    if (stored == Precision::Single)
        paintSignal<float>(components, signalAxes, rateHz, shift, values);
    else
        paintSignal<double>(components, signalAxes, rateHz, shift, values);
    return plainDataset(values, title);
}

} // namespace fftx
