#pragma once

#include "signal/Generators.h"

#include <functional>

// What a generator is made of. To add one, define it and list it in Generators.cpp.
namespace fftx {

/// Coordinates in a signal: x is its last axis, y the one before, z the one before that.
struct SignalPoint {
    double x = 0;
    double y = 0;
    double z = 0;
};

/// One member of the batch, to be drawn.
struct SignalCanvas {
    /// Every parameter, with defaults filled in.
    const std::map<std::string, double>& parameters;
    /// An axis that the signal lacks has length 1.
    SignalPoint size;
    int rank = 1;
    Index member = 0;
    Index members = 1;
    /// GeneratorSpec::text, or its default.
    std::string_view text;
    /// Samples a second along x, if the user gave a rate.
    std::optional<double> rateHz;

    double operator[](const std::string& name) const { return parameters.at(name); }
    /// 1 for the first member, rising towards 2. Scaling a frequency or width by it tells members apart.
    double variation() const { return 1 + double(member) / double(members); }
    /// The unit vector given by the parameters "angle" and "tilt", as far as the signal has axes for them.
    SignalPoint direction(double extraDegrees = 0) const;
};

/// Neighbouring samples along x, which start as zeros.
struct SignalRun {
    SignalPoint start;
    std::span<double> real;
    /// Empty unless the component is complex.
    std::span<double> imaginary;
    /// The first sample's number, counted through all members.
    Index serial = 0;
};

using SignalPainter = std::function<void(const SignalRun&)>;

struct GeneratorDefinition {
    GeneratorInfo info;
    /// `length` is that of the longest axis.
    std::vector<ParameterInfo> (*parameters)(double length);
    SignalPainter (*painter)(const SignalCanvas&);
    /// For one whose text, and not the parameter "complex", says whether its values are complex.
    bool (*isComplexText)(std::string_view text) = nullptr;
};

/// A painter from a function of one SignalPoint.
template <class Function>
SignalPainter pointPainter(Function valueAt) {
    return [valueAt](const SignalRun& run) {
        SignalPoint point = run.start;
        for (double& value : run.real) {
            value = valueAt(point);
            ++point.x;
        }
    };
}

ParameterInfo angleParameter(double defaultDegrees = 0);
ParameterInfo tiltParameter();
ParameterInfo complexParameter();
ParameterInfo seedParameter();

/// Adds uniform noise from [-level/2, level/2) that depends only on the seed and each sample's serial number.
void addNoise(const SignalRun& run, double seed, double level);

GeneratorDefinition toneGenerator();
GeneratorDefinition tonesGenerator();
GeneratorDefinition chirpGenerator();
GeneratorDefinition squareGenerator();
GeneratorDefinition sawtoothGenerator();
GeneratorDefinition gratingGenerator();
GeneratorDefinition noiseGenerator();
GeneratorDefinition impulseGenerator();
GeneratorDefinition pulseGenerator();
GeneratorDefinition gaussianGenerator();
GeneratorDefinition checkerboardGenerator();
GeneratorDefinition discGenerator();
GeneratorDefinition polygonGenerator();
GeneratorDefinition slitsGenerator();
GeneratorDefinition zonePlateGenerator();
GeneratorDefinition formulaGenerator();
GeneratorDefinition traceGenerator();
GeneratorDefinition apertureGenerator();
GeneratorDefinition curveGenerator();

/// Ignores letter case and separators. Throws ErrorCode::Usage, listing the names.
const GeneratorDefinition& generatorNamed(std::string_view name);
/// Every parameter of one component, "gain" included, with defaults filled in. Throws ErrorCode::Usage for one that
/// is unknown or out of range.
std::map<std::string, double> parameterValues(const GeneratorSpec& component, const Shape& shape);
ParameterInfo gainParameter();
/// The last three of the transformed axes at most, in order. Any before them vary as the batch does.
std::vector<int> generatedAxesOf(const std::vector<int>& axes, int rank);

} // namespace fftx
