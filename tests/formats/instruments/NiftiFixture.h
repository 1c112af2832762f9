#pragma once

#include "FixtureBytes.h"

namespace fftx::fixture {

struct Nifti {
    int version = 1;
    bool isBig = false;
    bool isPair = false;
    /// Fastest first.
    std::vector<std::int64_t> lengths{4, 3, 2};
    std::vector<double> sizes{0.8, 1.5, 3};
    std::int16_t datatype = 4;
    /// Millimetres and seconds.
    int units = 2 | 8;
    double slope = 0;
    double intercept = 0;
    /// Whether an sform makes y run to the back.
    bool isFlipped = false;

    std::string header() const {
        const bool isFirst = version == 1;
        std::string bytes(isFirst ? 352 : 544, '\0');
        const auto putText = [&](std::size_t at, const std::string& text) { bytes.replace(at, text.size(), text); };
        const auto put = [&](std::size_t at, auto value) { putText(at, packed(std::vector{value}, isBig)); };
        const auto putReal = [&](std::size_t first, std::size_t second, double value) {
            isFirst ? put(first, float(value)) : put(second, value);
        };
        put(0, isFirst ? 348 : 540);
        putText(isFirst ? 344 : 4, (isPair ? "ni" : "n+") + std::to_string(version));
        put(isFirst ? 70 : 12, datatype);
        for (std::size_t i = 0; i <= lengths.size(); ++i) {
            const std::int64_t length = i == 0 ? std::ssize(lengths) : lengths[i - 1];
            isFirst ? put(40 + 2 * i, std::int16_t(length)) : put(16 + 8 * i, length);
            putReal(76 + 4 * i, 104 + 8 * i, i > 0 && i <= sizes.size() ? sizes[i - 1] : 1);
        }
        const std::int64_t start = isPair ? 0 : std::ssize(bytes);
        isFirst ? put(108, float(start)) : put(168, start);
        putReal(112, 176, slope);
        putReal(116, 184, intercept);
        isFirst ? put(123, char(units)) : put(500, units);
        putText(isFirst ? 148 : 240, plantedName);
        putText(isFirst ? 328 : 508, plantedName);
        if (isFlipped) {
            isFirst ? put(254, std::int16_t(1)) : put(348, 1);
            putReal(300, 440, -1.5);
        }
        return bytes;
    }
};

} // namespace fftx::fixture
