#include "settings/FieldBuilder.h"
#include "signal/Generators.h"

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

std::vector<double> filterNumbers(std::string_view text, std::size_t least, std::size_t most, std::string_view form) {
    std::vector<double> numbers = FieldText<std::vector<double>>::parse(text);
    if (numbers.size() < least || numbers.size() > most)
        throw Error(ErrorCode::Usage, fmt::format("'{}' is not of the form {}.", text, form));
    return numbers;
}

double positiveFilterNumber(double value, std::string_view what) {
    if (value <= 0)
        throw Error(ErrorCode::Usage, fmt::format("{} must be above zero, not {}.", what, value));
    // Its square must be a number too.
    if (value < 1e-100 || value > 1e100)
        throw Error(ErrorCode::Usage, fmt::format("{} is out of range.", value), "Use 1e-100 to 1e100.");
    return value;
}

FrequencyPoint frequencyPointOf(const std::vector<double>& numbers) {
    return {numbers.size() > 1 ? numbers.front() : 0, numbers.back()};
}

std::string formatFrequencyPoint(FrequencyPoint point) {
    return point.y == 0 ? fmt::format("{}", point.x) : fmt::format("{},{}", point.y, point.x);
}

std::optional<double> parseCutoff(std::string_view text) {
    return text.empty() ? std::nullopt : std::optional(positiveFilterNumber(parseNumber(text), "A cut-off"));
}

int parseButterworthOrder(std::string_view text) {
    const int order = FieldText<int>::parse(text);
    if (order < 1 || order > 32)
        throw Error(ErrorCode::Usage, fmt::format("The order is {}.", order), "Use 1 to 32.");
    return order;
}

std::optional<Index> parseKeptCount(std::string_view text) {
    const auto count = FieldText<std::optional<Index>>::parse(text);
    positiveFilterNumber(static_cast<double>(count.value_or(1)), "The count");
    return count;
}

std::optional<double> parseNoiseRatio(std::string_view text) {
    const auto ratio = FieldText<std::optional<double>>::parse(text);
    if (ratio && !(*ratio >= 1e-20 && *ratio <= 1000))
        throw Error(ErrorCode::Usage, fmt::format("The noise ratio is {}.", *ratio), "Use 1e-20 to 1000.");
    return ratio;
}

/// A power of ten is written as "1e-2", so that a lesson's slider can work its exponent.
std::string formatNoiseRatio(const std::optional<double>& ratio) {
    if (!ratio)
        return "";
    const std::string power = fmt::format("1e{}", std::lround(std::log10(*ratio)));
    return parseNumber(power) == *ratio ? power : fmt::format("{}", *ratio);
}

GeneratorSpec parsePhaseGenerator(std::string_view text) {
    return text.empty() ? GeneratorSpec{} : parseGenerator(text);
}

/// A list whose items hold commas themselves.
template <class Item>
struct SemicolonList {
    static std::string format(const std::vector<Item>& items) {
        std::string text;
        for (const Item& item : items)
            text += (text.empty() ? "" : ";") + FieldText<Item>::format(item);
        return text;
    }
    static std::vector<Item> parse(std::string_view text) {
        std::vector<Item> items;
        for (const std::string_view part : split(text, ';'))
            items.push_back(FieldText<Item>::parse(trimmed(part)));
        return items;
    }
};

} // namespace

template <>
struct FieldText<FrequencyBand> {
    static std::string format(const FrequencyBand& band) { return fmt::format("{},{}", band.low, band.high); }
    static FrequencyBand parse(std::string_view text) {
        const std::vector<double> ends = filterNumbers(text, 2, 2, "LOW,HIGH");
        if (ends[0] < 0 || ends[0] >= ends[1])
            throw Error(ErrorCode::Usage, fmt::format("'{}' is not a band.", text),
                        "Give a low frequency of zero or more, then a higher one.");
        return {ends[0], positiveFilterNumber(ends[1], "The high end")};
    }
};

template <>
struct FieldText<Wedge> {
    static std::string format(const Wedge& wedge) { return fmt::format("{},{}", wedge.angle, wedge.width); }
    static Wedge parse(std::string_view text) {
        const std::vector<double> numbers = filterNumbers(text, 2, 2, "ANGLE,WIDTH");
        return {numbers[0], positiveFilterNumber(numbers[1], "The width")};
    }
};

template <>
struct FieldText<Notch> {
    static std::string format(const Notch& notch) {
        return fmt::format("{},{}", formatFrequencyPoint(notch.centre), notch.width);
    }
    static Notch parse(std::string_view text) {
        const std::vector<double> numbers = filterNumbers(text, 2, 3, "F,WIDTH or FY,FX,WIDTH");
        return {frequencyPointOf({numbers.begin(), numbers.end() - 1}),
                positiveFilterNumber(numbers.back(), "The width")};
    }
};

template <>
struct FieldText<Stroke> {
    static std::string format(const Stroke& stroke) {
        std::string text = fmt::format("{},{},{}", stroke.passes ? "pass" : "block", stroke.radius, stroke.softness);
        if (stroke.aspect != 1)
            text += fmt::format(",{}", stroke.aspect);
        for (const FrequencyPoint point : stroke.points)
            text += ':' + formatFrequencyPoint(point);
        return text;
    }
    static Stroke parse(std::string_view text) {
        const std::vector<std::string_view> parts = split(text, ':');
        const std::vector<std::string_view> brush = split(parts.empty() ? "" : parts.front(), ',');
        if (parts.size() < 2 || brush.size() < 3 || brush.size() > 4)
            throw Error(ErrorCode::Usage, "A stroke needs a brush and a point.",
                        "Write block or pass, the radius and the softness, then the points: block,0.02,0.5:0.1,0.2");
        Stroke stroke{indexOfName(nameList("block", "pass"), brush[0]) == 1,
                      positiveFilterNumber(parseNumber(brush[1]), "The radius"), parseNumber(brush[2])};
        if (stroke.softness < 0 || stroke.softness > 1)
            throw Error(ErrorCode::Usage, fmt::format("The softness is {}.", stroke.softness), "Use 0 to 1.");
        if (brush.size() == 4)
            stroke.aspect = positiveFilterNumber(parseNumber(brush[3]), "The aspect");
        for (std::size_t i = 1; i < parts.size(); ++i)
            stroke.points.push_back(frequencyPointOf(filterNumbers(parts[i], 1, 2, "F or FY,FX")));
        return stroke;
    }
};

template <>
struct FieldText<KernelSpec> {
    static std::string format(const KernelSpec& kernel) {
        if (kernel.kind == KernelKind::File)
            return kindNamed(kernel.path) == KernelKind::File ? kernel.path : "./" + kernel.path;
        if (kernel.kind == KernelKind::Generated)
            return fmt::format("generated:{}:{}", kernel.size, formatGenerator(kernel.generator));
        return nameOf(kernel.kind) + (kernel.kind <= KernelKind::Disc ? fmt::format(":{}", kernel.size) : "");
    }
    static KernelSpec parse(std::string_view text) {
        const KernelKind kind = kindNamed(text);
        if (kind == KernelKind::File)
            return {.kind = kind, .path = std::string(text)};
        KernelSpec kernel{kind};
        const std::size_t colon = text.find(':');
        if (kind == KernelKind::Generated) {
            const std::size_t second = text.find(':', colon + 1);
            if (second == std::string_view::npos)
                throw Error(ErrorCode::Usage, "A generated kernel needs a width and a generator.",
                            "Write them as in generated:128:chirp:stop=32.");
            kernel.generator = parseGenerator(text.substr(second + 1));
            text = text.substr(0, second);
        } else if (colon != std::string_view::npos && kind > KernelKind::Disc) {
            throw Error(ErrorCode::Usage, fmt::format("The {} kernel has no size to set.", nameOf(kind)));
        }
        if (colon != std::string_view::npos)
            kernel.size = positiveFilterNumber(parseNumber(text.substr(colon + 1)), "The size");
        else if (kind == KernelKind::Box || kind == KernelKind::Disc)
            kernel.size = 5;
        if (kind != KernelKind::Gaussian && kernel.size != std::round(kernel.size))
            throw Error(ErrorCode::Usage, "The width is a whole number of samples.");
        return kernel;
    }
    static KernelKind kindNamed(std::string_view text) {
        const std::string word = lowercase(text.substr(0, text.find(':')));
        constexpr auto names = enumNames(KernelKind{});
        const auto found = std::ranges::find(names, word == "sobel" ? "sobel-x" : word);
        if (found == names.end() || (word == "generated" && word.size() == text.size()))
            return KernelKind::File;
        return static_cast<KernelKind>(found - names.begin());
    }
};

void addFilterFields(std::vector<SettingField>& fields) {
    using F = FilterSettings;
    const FieldBuilder<F> filter{fields, SettingGroup::Filter, &Settings::filter};
    filter.add("operation", &F::operation, "NAME",
               choicesOf<FilterOperation>() + ". Default: follows from the other settings");

    const auto shape = [&]<class T>(const std::string& name, T MaskShapes::*member, const std::string& hint,
                                    const std::string& help, std::type_identity_t<T (*)(std::string_view)> parse,
                                    std::type_identity_t<std::string (*)(const T&)> format = FieldText<T>::format) {
        filter.addAt<T>(
            name, [member](auto& settings) -> auto& { return settings.filter.shapes.*member; }, hint, help, parse,
            format);
    };
    using S = MaskShapes;
    constexpr auto parseBand = FieldText<std::optional<FrequencyBand>>::parse;
    shape("lowpass", &S::lowpass, "F", "Keep frequencies up to F, in Hz or the data's own unit", parseCutoff);
    shape("highpass", &S::highpass, "F", "Keep frequencies above F", parseCutoff);
    shape("bandpass", &S::bandpass, "LOW,HIGH", "Keep a band of frequencies", parseBand);
    shape("bandstop", &S::bandstop, "LOW,HIGH", "Remove a band of frequencies", parseBand);
    shape("notch", &S::notches, "[FY,]FX,WIDTH;...", "Remove spots of the spectrum", SemicolonList<Notch>::parse,
          SemicolonList<Notch>::format);
    shape("wedge", &S::wedge, "ANGLE,WIDTH", "Keep a range of directions, in degrees",
          FieldText<std::optional<Wedge>>::parse);
    shape("edge", &S::edge, choicesOf<FilterEdge>(), "The edge of those shapes", FieldText<FilterEdge>::parse);
    shape("edge-order", &S::butterworthOrder, "N", "The order of a Butterworth edge. Default: 2",
          parseButterworthOrder);
    shape("invert", &S::invert, "", "Remove what the shapes keep, and keep the rest", FieldText<bool>::parse);
    filter.add("strokes", &F::strokes, "block|pass,RADIUS,SOFTNESS:[FY,]FX:...;...", "Brush strokes over the shapes",
               SemicolonList<Stroke>::parse, SemicolonList<Stroke>::format);

    filter.add("keep", &F::keep, "K", "Keep only the K strongest coefficients", parseKeptCount);
    filter.add("phase-from", &F::phasePath, "FILE", "Take the phase from this file");
    filter.add("phase-generate", &F::phaseGenerator, "NAME[:key=value,...]", "Take the phase from a generated signal",
               parsePhaseGenerator, formatGenerator);
    filter.add("kernel", &F::kernel, "FILE|NAME[:SIZE]",
               "Convolve with a file, gaussian:SIGMA, box:WIDTH, disc:WIDTH, sobel-x, sobel-y, laplacian or "
               "generated:WIDTH:GENERATOR");
    filter.add("noise-ratio", &F::noiseRatio, "RATIO",
               "Deconvolve, for this power of the noise over that of the signal. Default: 0.01", parseNoiseRatio,
               formatNoiseRatio);
    filter.add("boundary", &F::boundary, choicesOf<Boundary>(),
               "What lies beyond the data. For a file, a mask or a deconvolution extends and a named kernel clamps; "
               "else wrap and zero");
    filter.add("method", &F::method, choicesOf<ConvolutionMethod>(), "How to convolve. Default: fft");
    filter.add("prepared", &F::isPrepared, "", "Filter with the detrending, window, roll and padding of the view");
}

} // namespace fftx
