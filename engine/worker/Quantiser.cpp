#include "worker/Quantiser.h"

#include "worker/ReplyChecks.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace fftx {
namespace {

using DoubleLimits = std::numeric_limits<double>;

/// They have the first codes.
constexpr std::array exactlyCoded{DoubleLimits::quiet_NaN(), 0.0, DoubleLimits::infinity(), -DoubleLimits::infinity()};
constexpr std::uint32_t firstStepCode = exactlyCoded.size();

/// The bits of a positive double rise as its logarithm does, in straight pieces, and cost nothing to compute.
constexpr auto bitsOfOne = std::bit_cast<std::int64_t>(1.0);

double companded(double distance) {
    const auto rise = static_cast<double>(std::bit_cast<std::int64_t>(std::abs(distance) + 1) - bitsOfOne);
    return std::copysign(rise, distance);
}

double expanded(double rise) {
    return std::copysign(std::bit_cast<double>(static_cast<std::int64_t>(std::abs(rise)) + bitsOfOne) - 1, rise);
}

template <class Visit>
void visitReals(const Array& values, const Visit& visit) {
    const auto count = static_cast<std::size_t>(values.size());
    if (values.dtype() == DType::Float32)
        visit(std::span(values.data<float>(), count));
    else
        visit(std::span(values.data<double>(), count));
}

double quantileOfSample(std::vector<double>& sample, double share) {
    const auto at = sample.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(sample.size() - 1));
    std::nth_element(sample.begin(), at, sample.end());
    return *at;
}

/// Halved, so that the largest values of opposite signs do not overflow.
double scaledDistance(const Quantiser& quantiser, double value) {
    return (value / 2 - quantiser.centre / 2) / (quantiser.scale / 2);
}

/// Two more, so that any code can be read as three whole bytes.
Index bytesForCodes(Index count, int bits) {
    return (count * bits + 7) / 8 + 2;
}

} // namespace

Quantiser Quantiser::fittedTo(const Array& values, int bits) {
    Quantiser fitted{bits, DoubleLimits::max(), DoubleLimits::lowest()};
    std::vector<double> sample;
    visitReals(values, [&](auto cells) {
        constexpr std::size_t sampleStep = 61;
        std::size_t seen = 0;
        for (const double value : cells) {
            if (value == 0 || !std::isfinite(value))
                continue;
            fitted.lowest = std::min(fitted.lowest, value);
            fitted.highest = std::max(fitted.highest, value);
            if (seen++ % sampleStep == 0)
                sample.push_back(value);
        }
    });
    if (sample.empty())
        return {bits};
    // Positive values may be magnitudes, whose smallest still show on a scale of decibels.
    const bool isPositive = fitted.lowest > 0;
    fitted.centre = isPositive ? 0 : quantileOfSample(sample, 0.5);
    for (double& value : sample)
        value = std::min(std::abs(value - fitted.centre), DoubleLimits::max());
    const double largest = std::max(std::abs(fitted.lowest), std::abs(fitted.highest));
    fitted.scale = std::max({quantileOfSample(sample, isPositive ? 0.001 : 0.5), 1e-18 * largest, DoubleLimits::min()});
    // Where most phases are nearly zero, the others still need their share of the steps.
    if (!isPositive)
        fitted.scale = std::max(fitted.scale, std::ldexp(quantileOfSample(sample, 0.99), -(1 << bits) / 64));
    return fitted;
}

Array Quantiser::encode(const Array& values) const {
    const double from = companded(scaledDistance(*this, lowest));
    const double range = companded(scaledDistance(*this, highest)) - from;
    const double stepsPerRise = range > 0 ? ((1U << bits) - 1 - firstStepCode) / range : 0;
    Array codes = Array::zeros(DType::UInt8, {bytesForCodes(values.size(), bits)});
    visitReals(values, [&](auto cells) {
        std::uint8_t* next = codes.data<std::uint8_t>();
        std::uint32_t pending = 0;
        int pendingBits = 0;
        for (const double value : cells) {
            std::uint32_t code = value == 0 ? 1 : 0;
            if (std::isinf(value))
                code = value > 0 ? 2 : 3;
            else if (value != 0 && !std::isnan(value))
                code = static_cast<std::uint32_t>((companded(scaledDistance(*this, value)) - from) * stepsPerRise +
                                                  (firstStepCode + 0.5));
            pending |= code << pendingBits;
            for (pendingBits += bits; pendingBits >= 8; pendingBits -= 8, pending >>= 8)
                *next++ = static_cast<std::uint8_t>(pending);
        }
        *next = static_cast<std::uint8_t>(pending);
    });
    return codes;
}

Array Quantiser::decode(const Array& codes, DType dtype, const Shape& shape) const {
    const auto isTame = [&](double value) { return std::abs(scaledDistance(*this, value)) < 1e20; };
    requireSound(bits >= fewestBits && bits <= mostBits && (dtype == DType::Float32 || dtype == DType::Float64) &&
                     codes.size() == bytesForCodes(soundCount(shape), bits) && isTame(lowest) && isTame(highest),
                 "a picture is not coded as it says");
    const double from = companded(scaledDistance(*this, lowest));
    const double range = companded(scaledDistance(*this, highest)) - from;
    const std::uint32_t lastCode = (1U << bits) - 1;
    std::vector<double> meanings(exactlyCoded.begin(), exactlyCoded.end());
    meanings.push_back(lowest);
    for (std::uint32_t step = 1; step < lastCode - firstStepCode; ++step)
        meanings.push_back(2 * (centre / 2 + scale / 2 * expanded(from + range * step / (lastCode - firstStepCode))));
    meanings.push_back(highest);

    Array values = Array::uninitialized(dtype, shape);
    visitReals(values, [&](auto cells) {
        const std::uint8_t* bytes = codes.data<std::uint8_t>();
        Index bit = 0;
        for (auto& cell : cells) {
            const std::uint8_t* at = bytes + bit / 8;
            const auto window = static_cast<std::uint32_t>(at[0] | at[1] << 8 | at[2] << 16);
            cell = static_cast<std::remove_reference_t<decltype(cell)>>(meanings[(window >> bit % 8) & lastCode]);
            bit += bits;
        }
    });
    return values;
}

} // namespace fftx
