#include "core/Text.h"
#include "formats/FileTest.h"

#include <QRegularExpression>

#include <cmath>
#include <numbers>
#include <numeric>

// Checks real files, which are not part of the project, against the table that describes them. docs/formats.md
// gives the table's layout.
namespace fftx {
namespace {

/// The numbers that the first match of `pattern` captures, each capture being a list; # stands for a number.
std::vector<double> stated(std::string_view text, QString pattern) {
    const QRegularExpression expression(pattern.replace('#', R"(-?\d[\d.]*(?:e[-+]?\d+)?)"));
    std::vector<double> numbers;
    for (const QString& capture : expression.match(QString::fromUtf8(text)).capturedTexts().mid(1)) {
        for (const QString& number : capture.split(',', Qt::SkipEmptyParts))
            numbers.push_back(number.toDouble());
    }
    return numbers;
}

void expectSixDigits(double actual, double expected, const char* what) {
    EXPECT_NEAR(actual, expected, 1e-5 * std::abs(expected)) << what;
}

void checkSampleShape(const LoadedSource& sample, std::string_view text) {
    std::vector<double> shape = stated(text, R"((?:(\d+) page\(s\) of )?\(([\d, ]+)\))");
    // A lone column has no channel axis.
    if (sample.info.formatName == "table" && shape.back() == 1)
        shape.pop_back();
    if (!shape.empty()) {
        EXPECT_THAT(sample.info.shape, ElementsAreArray(shape));
    }
}

void checkSampleSteps(const LoadedSource& sample, std::string_view text) {
    const std::vector<Axis>& axes = sample.info.axes;
    for (const double rate : stated(text, "^(#) Hz")) {
        expectSixDigits(1 / axes[0].step, rate, "rate");
        EXPECT_EQ(axes[0].unit, "s");
    }
    for (const double centre : stated(text, "centre (#) MHz"))
        EXPECT_EQ(axes[0].centreFrequency, centre * 1e6);
    for (const double days : stated(text, "1 per (#) days"))
        EXPECT_EQ(axes[0].step, days * 86400);
    for (const auto& [pattern, unit] : {std::pair("(#) per year", "year"),
                                        {"(#) um", "µm"},
                                        {"(#) Angstrom", "Å"},
                                        {"(#) deg", "deg"},
                                        {"pixel (#) m", "m"}}) {
        for (const double step : stated(text, pattern)) {
            expectSixDigits(axes[0].step, step, unit);
            EXPECT_EQ(axes[0].unit, unit);
        }
    }
    EXPECT_EQ(sample.info.gaps.uneven, text.find("uneven") != std::string_view::npos);
}

/// Undoes the scaling of integer audio and IQ samples, and follows the table's reader where it loses depth.
std::vector<double> sampleAsStored(const LoadedSource& sample, std::string_view checks) {
    const std::map<std::string, std::pair<double, double>> scalings{
        {"uint8", {128, 128}}, {"int16", {0x1p15, 0}}, {"int24", {0x1p31, 0}}, {"complex uint8", {127.5, 127.5}}};
    std::vector<double> numbers = numbersOf(sample);
    std::erase_if(numbers, [](double value) { return std::isnan(value); });
    for (double& value : numbers) {
        if (sample.data.unit == "FS" && scalings.contains(sample.info.storedType))
            value = value * scalings.at(sample.info.storedType).first + scalings.at(sample.info.storedType).second;
        if (checks.find("reduces it to uint8") != std::string_view::npos)
            value = std::floor(value / 256);
    }
    return numbers;
}

/// Among the first 2000, by the plain sum, with the mean removed and a Hann window.
Index strongestSampleBin(const std::vector<double>& signal) {
    const auto length = double(signal.size());
    const double mean = std::accumulate(signal.begin(), signal.end(), 0.0) / length;
    std::vector<double> weighted(signal.size());
    for (std::size_t i = 0; i < signal.size(); ++i)
        weighted[i] = (signal[i] - mean) * (1 - std::cos(2 * std::numbers::pi * double(i) / length));
    std::pair<double, Index> best;
    for (Index bin = 1; bin < std::min<Index>(2000, std::ssize(signal) / 2); ++bin) {
        // Goertzel's recurrence.
        const double twiceCosine = 2 * std::cos(2 * std::numbers::pi * double(bin) / length);
        double last = 0;
        double before = 0;
        for (const double *value = weighted.data(), *end = value + weighted.size(); value != end; ++value) {
            const double next = *value + twiceCosine * last - before;
            before = last;
            last = next;
        }
        best = std::max(best, {last * last + before * before - twiceCosine * last * before, bin});
    }
    return best.second;
}

/// Returns how many of the checks it understood.
std::size_t checkSampleValues(const std::string& path, const LoadedSource& sample, std::string_view checks) {
    const std::vector<double> numbers = sampleAsStored(sample, checks);
    const std::vector<double> summary = stated(checks, "min (#) max (#) mean (#)");
    if (!summary.empty()) {
        EXPECT_NEAR(*std::min_element(numbers.begin(), numbers.end()), summary[0], 1e-5 * std::abs(summary[0]));
        expectSixDigits(*std::max_element(numbers.begin(), numbers.end()), summary[1], "max");
        expectSixDigits(std::accumulate(numbers.begin(), numbers.end(), 0.0) / double(numbers.size()), summary[2],
                        "mean");
    }
    const std::vector<double> first = stated(checks, R"(first (?:row|values) \[([^\]]+)\])");
    for (std::size_t i = 0; i < first.size(); ++i)
        expectSixDigits(numbers.at(i), first[i], "first values");
    const std::vector<double> missing = stated(checks, R"((\d+) (?:NaN|empty cells))");
    EXPECT_EQ(sample.info.gaps.missingValues, missing.empty() ? 0 : missing[0]);

    // "a[0, 1] = 2" counts from 0, and MATLAB's "a(1,2) = 2" from 1.
    const std::vector<double> element = stated(checks, R"(\w[\[(]([\d, ]+)[\])] = (#))");
    if (!element.empty()) {
        Shape position(element.begin(), element.end() - 1);
        for (Index& index : position)
            index -= checks.find("MATLAB") != std::string_view::npos;
        expectSixDigits(sample.data.values.value(position).real(), element.back(), "element");
    }
    const std::vector<double> bin = stated(checks, R"(top bin k=(\d+))");
    if (!bin.empty()) {
        EXPECT_EQ(strongestSampleBin(numbersOf(loadFile(path, {{"channel", "0"}, {"gaps", "interpolate"}}))), bin[0]);
    }
    return summary.size() + first.size() + element.size() + bin.size();
}

TEST(Samples, MatchTheirManifest) {
    const std::string folder = qEnvironmentVariable("FFT_EXPLORER_SAMPLES").toStdString();
    if (folder.empty())
        GTEST_SKIP() << "FFT_EXPLORER_SAMPLES names no folder of sample files.";
    const std::string manifest = contentsOf(folder + "/MANIFEST.tsv");
    const std::vector<std::string_view> lines = split(trimmed(manifest), '\n');
    ASSERT_GT(lines.size(), 1U);
    const std::vector<std::string_view> headings = split(trimmed(lines[0]), '\t');
    std::size_t understood = 0;
    for (const std::string_view line : std::span(lines).subspan(1)) {
        const auto cell = [&](std::string_view heading) {
            return split(line, '\t').at(std::find(headings.begin(), headings.end(), heading) - headings.begin());
        };
        SCOPED_TRACE(cell("file"));
        const std::string path = folder + "/" + std::string(cell("file"));
        const LoadedSource sample = loadFile(path, {{"channel", "all"}, {"gaps", "keep"}});
        checkSampleShape(sample, cell("shape_dtype"));
        checkSampleSteps(sample, cell("sample_rate_or_spacing"));
        understood += checkSampleValues(path, sample, cell("reader_and_check_values")) > 0;
    }
    EXPECT_GE(10 * understood, 9 * (lines.size() - 1));
}

} // namespace
} // namespace fftx
