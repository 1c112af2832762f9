#pragma once

#include "core/Dataset.h"
#include "signal/SignalSpec.h"

namespace fftx {

struct GeneratorInfo {
    std::string name;
    std::string title;
    std::string help;
    /// A shape that shows it well.
    Shape defaultShape;
    /// The default of GeneratorSpec::text; empty for a generator that takes none.
    std::string exampleText;
};

const std::vector<GeneratorInfo>& generators();

/// The parameters of a generator, with defaults and ranges that suit this shape.
std::vector<ParameterInfo> generatorParameters(const std::string& name, const Shape& shape);

/// Draws the signal over `axes` (negative ones count from the end; empty means all). The other axes are the batch.
/// An empty shape takes the generator's default. The same arguments always give the same values.
/// `rateHz` makes a formula's t count seconds.
Dataset generate(const GeneratorSpec& spec, const Shape& shape, const std::vector<int>& axes, Precision precision,
                 std::optional<double> rateHz = {});

/// "NAME[(TEXT)][:key=value,...]", or several joined by "+".
GeneratorSpec parseGenerator(std::string_view text);
std::string formatGenerator(const GeneratorSpec& spec);

} // namespace fftx
