#include "theme/ColourMaps.h"

#include <fftexplorer/Error.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace fftx {
namespace {

ColourTable tableThrough(const std::vector<QRgb>& anchors) {
    ColourTable table;
    for (std::size_t i = 0; i < table.size(); ++i) {
        const double place = static_cast<double>(i * (anchors.size() - 1)) / static_cast<double>(table.size() - 1);
        const std::size_t below = std::min(static_cast<std::size_t>(place), anchors.size() - 2);
        const auto mixed = [&](int (*channel)(QRgb)) {
            return qRound(
                std::lerp(channel(anchors[below]), channel(anchors[below + 1]), place - static_cast<double>(below)));
        };
        table[i] = qRgb(mixed(qRed), mixed(qGreen), mixed(qBlue));
    }
    return table;
}

/// Oklab is a colour space in which equal distances look about equally different.
QRgb colourFromOklab(double lightness, double a, double b) {
    const double l = std::pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    const double m = std::pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    const double s = std::pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    const auto encoded = [](double linear) {
        linear = std::clamp(linear, 0.0, 1.0);
        return qRound(255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055));
    };
    return qRgb(encoded(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                encoded(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                encoded(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s));
}

/// A tilted circle in Oklab. It reaches neither white nor black, which stand for hidden phase.
ColourTable cyclicTable() {
    ColourTable table;
    for (std::size_t i = 0; i < table.size(); ++i) {
        const double angle = std::numbers::pi * (2 * static_cast<double>(i) / (table.size() - 1) - 1);
        const double hue = angle + 1.6;
        table[i] = colourFromOklab(0.65 + 0.2 * std::cos(angle), 0.115 * std::cos(hue), 0.115 * std::sin(hue));
    }
    return table;
}

} // namespace

const std::vector<std::string>& colourMapNames() {
    static const std::vector<std::string> names{"viridis", "magma", "inferno", "cividis", "grey", "ink"};
    return names;
}

const ColourTable& colourTable(const std::string& name) {
    // The first four pass through nine colours of the public-domain maps of those names.
    static const std::map<std::string, ColourTable> tables{
        {"viridis",
         tableThrough({0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725})},
        {"magma",
         tableThrough({0x000004, 0x1d1147, 0x51127c, 0x832681, 0xb73779, 0xe75263, 0xfc8961, 0xfec488, 0xfcfdbf})},
        {"inferno",
         tableThrough({0x000004, 0x210c4a, 0x57106e, 0x8a226a, 0xbc3754, 0xe45a31, 0xf98e09, 0xf9cb35, 0xfcffa4})},
        {"cividis",
         tableThrough({0x00224e, 0x1a386f, 0x434e6c, 0x61656f, 0x7d7c78, 0x9b9476, 0xbcae6c, 0xdec958, 0xfee838})},
        {"grey", tableThrough({0x000000, 0xffffff})},
        {"ink", tableThrough({0xffffff, 0x000000})},
        {"diverging", tableThrough({0x123c7a, 0x3877bd, 0x97bde0, 0xf4f2ef, 0xeaab8e, 0xc75440, 0x781422})},
        {"cyclic", cyclicTable()}};
    const auto found = tables.find(name.empty() ? colourMapNames().front() : name);
    if (found == tables.end()) {
        throw Error(ErrorCode::Usage, fmt::format("There is no colour map named \"{}\".", name),
                    fmt::format("Choose from {}.", fmt::join(colourMapNames(), ", ")));
    }
    return found->second;
}

} // namespace fftx
