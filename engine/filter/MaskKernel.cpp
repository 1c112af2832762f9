#include "filter/MaskKernel.h"

#include "backends/fftw/Fftw.h"
#include "core/Layouts.h"
#include "filter/Mask.h"
#include "plan/Runner.h"
#include "signal/Windows.h"

#include <algorithm>
#include <limits>

namespace fftx {
namespace {

/// `response` has its centre at half its length.
template <class Value>
void taperResponse(const Array& response) {
    const Index length = response.size();
    auto* const weights = response.data<Value>();
    double outer = 0;
    for (Index i = 0; i < length / 4; ++i)
        outer += std::abs(weights[i]) + std::abs(weights[length - 1 - i]);
    // A smooth mask's response has died away by itself, and a window would only blur its gain.
    if (outer < 5e-6)
        return;
    // Its main lobe reaches 3.95 bins to each side, and it leaves no overshoot at a step.
    const std::vector<double> window = windowWeights({WindowKind::Kaiser, 12}, length);
    for (Index i = 0; i < length; ++i)
        weights[i] *= window[i];
}

} // namespace

double narrowestBandOf(const FilterSettings& settings) {
    double narrowest = std::numeric_limits<double>::infinity();
    const auto note = [&](double width) { narrowest = width > 0 ? std::min(narrowest, width) : narrowest; };
    const MaskShapes& shapes = settings.shapes;
    note(shapes.lowpass.value_or(0));
    note(shapes.highpass.value_or(0));
    if (shapes.lowpass && shapes.highpass)
        note(*shapes.lowpass - *shapes.highpass);
    for (const std::optional<FrequencyBand>& band : {shapes.bandpass, shapes.bandstop}) {
        note(band ? band->low : 0);
        note(band ? band->high - band->low : 0);
    }
    for (const Notch& notch : shapes.notches)
        note(notch.width);
    for (const Stroke& stroke : settings.strokes) {
        if (stroke.points.empty())
            continue;
        const auto [left, right] = std::ranges::minmax(stroke.points, {}, &FrequencyPoint::x);
        note(right.x - left.x + 2 * stroke.radius);
    }
    return narrowest;
}

Array maskKernel(const FrequencyGrid& grid, const FilterSettings& settings) {
    const Index length = grid.stack.lengths[2];
    Mask mask;
    Gains& gains = mask.paint(grid, settings.shapes, settings.strokes);
    const TransformSpec spec{.shape = {length},
                             .axes = {0},
                             .kind = grid.isReal ? Kind::C2R : Kind::C2C,
                             .direction = Direction::Inverse,
                             .precision = Precision::Double};
    const Array bins = Array::wrap(gains.data(), {gains.bins().size()}).copy(DType::Complex128);
    const Array response = rolled(transformOnce(makeFftw(FftwPlanner::Estimate), spec, bins), {length / 2});
    if (grid.isReal)
        taperResponse<double>(response);
    else
        taperResponse<std::complex<double>>(response);
    // The first weight has no partner, and would shift the phase.
    return response.sliced({{.start = 1}});
}

} // namespace fftx
