#include "analysis/UnitNames.h"
#include "formats/images/TextFields.h"
#include "formats/images/TiffStack.h"

#include <fmt/format.h>

#include <cmath>

namespace fftx {
namespace {

/// ImageJ writes what is not ASCII as Java does: a backslash, "u" and four hexadecimal digits.
QString withoutJavaEscapes(const QString& text) {
    QString plain;
    for (qsizetype i = 0; i < text.size(); ++i) {
        bool isEscape = i + 6 <= text.size() && text[i] == '\\' && text[i + 1] == 'u';
        const ushort code = isEscape ? text.mid(i + 2, 4).toUShort(&isEscape, 16) : ushort(0);
        plain += isEscape ? QChar(code) : text[i];
        i += isEscape ? 5 : 0;
    }
    return plain;
}

/// By ImageJ's number for the function. Unset for one that is not known here.
std::optional<double> imageJCurve(Index function, const std::array<double, 5>& coefficients, double x) {
    const auto [a, b, c, d, e] = coefficients;
    switch (function) {
    case 0:
    case 1:
    case 2:
    case 3: return a + x * (b + x * (c + x * (d + x * e)));
    case 4: return a * std::exp(b * x);
    case 5: return a * std::pow(x, b);
    case 6: return a * std::log(b * x);
    case 7: return d + (a - d) / (1 + std::pow(x / c, b));
    case 9: return a + b * std::log(x - c);
    case 11: return a * std::exp(-b * x) + c;
    case 13: return a * (1 - std::exp(-b * x)) + c;
    default: return std::nullopt;
    }
}

void readImageJValues(const TextFields& fields, const TiffPageKind& page, TiffCalibration& calibration) {
    constexpr Index noFunction = 20;
    const Index function = fields.has("cf") ? fields.count("cf") : noFunction;
    std::array<double, 5> coefficients{};
    for (std::size_t i = 0; i < coefficients.size(); ++i)
        coefficients[i] = fields.number(QString("c%1").arg(i));
    const bool isSigned = page.sampleFormat == SAMPLEFORMAT_INT;
    const bool clipsAtZero = fields.text("zeroclip") == "true";
    ValueScale& scale = calibration.values;

    if (function == noFunction || page.bits > 16 || page.samples > 1 ||
        (!isSigned && page.sampleFormat != SAMPLEFORMAT_UINT)) {
        // The values are as stored.
    } else if (function == 0 && coefficients[1] != 0 && (!clipsAtZero || isSigned)) {
        // ImageJ holds signed 16-bit numbers shifted by half their range, and calibrates those.
        const double shift = isSigned && page.bits == 16 ? 32768 : 0;
        scale.packings = {{.scale = coefficients[1], .offset = coefficients[0] + shift * coefficients[1]}};
    } else if (!isSigned && fields.has("c1") && imageJCurve(function, coefficients, 1)) {
        for (int stored = 0; stored < 1 << page.bits; ++stored) {
            const double value = imageJCurve(function, coefficients, stored).value_or(0);
            scale.table.push_back(clipsAtZero && value < 0 ? 0 : value);
        }
    } else {
        calibration.warnings.push_back(
            fmt::format("ImageJ's calibration function {} cannot be applied, so the values are as stored. To keep it, "
                        "convert the image to 32 bits in ImageJ.",
                        function));
        return;
    }
    if (const QString unit = fields.text("vunit"); unit.compare("Gray Value", Qt::CaseInsensitive) != 0)
        scale.units = {unitSymbol(unit.toStdString())};
}

} // namespace

std::optional<TiffStack> imageJStack(const TiffFile& tiff) {
    const std::string description = tiff.bytes(TIFFTAG_IMAGEDESCRIPTION);
    if (!description.starts_with("ImageJ=") && !description.starts_with("SCIFIO="))
        return std::nullopt;
    const auto fields = TextFields::fromLines(withoutJavaEscapes(instrumentText(description)));
    const auto unitOf = [&](const char* key) { return fields.text(key, fields.text("unit")); };

    // Origins count in pixels.
    TiffStack stack{.writer = "ImageJ", .mayBeBare = true};
    const double width = tiffPixelSize(tiff, TIFFTAG_XRESOLUTION);
    const double height = tiffPixelSize(tiff, TIFFTAG_YRESOLUTION);
    const double depth = std::abs(fields.number("spacing", 1));
    const double firstDepth = -fields.number("zorigin") * depth;
    calibrateTiffAxis(stack.calibration.x, width, unitOf("unit"), -fields.number("xorigin") * width);
    calibrateTiffAxis(stack.calibration.y, height, unitOf("yunit"), -fields.number("yorigin") * height);
    stack.addAxis(fields.count("frames"), "time", fields.number("finterval"), fields.text("tunit", "s"));
    stack.addAxis(fields.count("slices"), "z", depth, unitOf("zunit"), firstDepth);
    // The channels of a 48-bit colour image are the samples of its pages.
    const TiffPageKind page(tiff);
    if (page.samples != fields.count("channels") || page.bits != 16)
        stack.addAxis(fields.count("channels"), "channel");
    if (stack.shape.empty())
        stack.addAxis(fields.count("images"), "z", depth, unitOf("zunit"), firstDepth);
    // Any stack may be played at any speed, so this need not be the camera's rate.
    if (const double rate = fields.number("fps"); rate > 0 && !stack.shape.empty())
        stack.calibration.facts.push_back(
            {"Playback rate", fmt::format("{:g} frames a second ({:g} s each), not taken as calibration; if it was "
                                          "recorded at that rate, give the step with --step and --unit",
                                          rate, 1 / rate)});
    readImageJValues(fields, page, stack.calibration);
    return stack;
}

} // namespace fftx
