#include "bench/ResultsFile.h"
#include "bench/Advice.h"
#include "bench/FakeDevice.h"
#include "bench/Fixture.h"
#include "core/Text.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace fftx {
namespace {

using testing::HasSubstr;

/// Rows that are ok, NaN and crashed.
BenchResults mixedResults() {
    FakeDevice device;
    device.milliseconds = [](const TransformSpec&, Backend backend) { return backend == Backend::CuFft ? 0.3 : 0.2; };
    device.relativeError = [](const TransformSpec& spec, Backend) { return pointCount(spec) == 9 ? NAN : 1e-7; };
    device.onCall = [](const std::string&, const Job& job, const Progress&) {
        if (job.data.values.size() == 10)
            throw Error(ErrorCode::Crashed, "=It said \"no\"");
    };
    return runSweep(device, sizesRequest({8, 9, 10}, {Backend::Auto, Backend::CuFft}));
}

std::string refusalOf(const std::string& text) {
    try {
        parseBenchJson(text);
    } catch (const Error& error) {
        return error.code() == ErrorCode::BadData ? error.what() : "wrong code";
    }
    return "accepted";
}

TEST(BenchFiles, JsonReadsBackAsItWasWritten) {
    const auto written = benchJson(mixedResults());
    const BenchResults read = parseBenchJson(written.dump());
    EXPECT_EQ(benchJson(read).dump(), written.dump());
    EXPECT_TRUE(std::isnan(read.rows.at(2).error.value().relativeL2));
    EXPECT_EQ(written["hardware"]["devices"][1]["driver"], "580.1");
    EXPECT_DOUBLE_EQ(written["ratios"][0]["geometric_mean"].get<double>(), 1.5);
    EXPECT_THAT(written["method"].get<std::string>(), HasSubstr("median"));
}

// The fixture is a real export. It must never change: files like it are out there.
TEST(BenchFiles, Version1StillOpens) {
    const BenchResults results = loadBenchResults(benchFixturePath());
    EXPECT_EQ(results.origin, "version-1.json");
    EXPECT_EQ(results.preset, Preset::Peers);
    EXPECT_EQ(statusTally(results), "3 ok, 1 unsupported");
    const BenchRow& row = results.rows.at(1);
    EXPECT_EQ(row.backend, Backend::Auto);
    EXPECT_EQ(row.route.value().backend, Backend::VkFft);
    EXPECT_EQ(row.spec.shape, (Shape{1, 1024, 1024}));
    EXPECT_NEAR(row.milliseconds(), 49.463, 1e-3);
    EXPECT_NEAR(row.error.value().relativeL2, 1.717e-7, 1e-10);
    EXPECT_EQ(results.deviceOf(row)->driver, "3.1+debian");
    EXPECT_EQ(settingsFromTexts(row.settings).transform.axes, (std::vector{1, 2}));
    // The file also has 176.472 ms for FFTW, but its row counts.
    EXPECT_NEAR(row.fftwMilliseconds(), 183.244, 1e-3);
}

TEST(BenchFiles, FindsStagedRowsInAFileThatDoesNotMarkThem) {
    const auto isStagedWith = [](int row, const char* key, const nlohmann::ordered_json& value) {
        auto document = benchJson(mixedResults());
        document["rows"][row].erase("staged");
        document["rows"][row][key] = value;
        return parseBenchJson(document.dump()).rows.at(row).isStaged;
    };
    const int vkFft = 0;
    const int cuFft = 1;
    EXPECT_TRUE(isStagedWith(cuFft, "route", "repacked"));
    EXPECT_TRUE(isStagedWith(cuFft, "direction", "inverse"));
    EXPECT_FALSE(isStagedWith(cuFft, "route", "native"));
    EXPECT_FALSE(isStagedWith(vkFft, "route", "repacked"));
}

TEST(BenchFiles, RefusesWhatItCannotTrust) {
    const auto good = benchJson(mixedResults());
    const auto changed = [&](const char* path, const nlohmann::ordered_json& value) {
        auto copy = good;
        copy[nlohmann::ordered_json::json_pointer(path)] = value;
        return refusalOf(copy.dump());
    };
    EXPECT_EQ(changed("/a_key_from_the_future", 1), "accepted");
    EXPECT_THAT(changed("/version", 2), HasSubstr("newer"));
    for (const std::string& text : {std::string(), std::string("[1]"), std::string("case,shape\n"),
                                    good.dump().substr(0, 900), std::string(100000, '[')})
        EXPECT_THAT(refusalOf(text), HasSubstr("not a whole JSON file"));
    EXPECT_THAT(changed("/rows", 7), HasSubstr("damaged"));
    EXPECT_THAT(changed("/rows/0/axes/0", 5), HasSubstr("damaged"));
    EXPECT_THAT(changed("/rows/0/backend", "other"), HasSubstr("damaged"));
    EXPECT_THAT(changed("/rows/0/time_ms", nullptr), HasSubstr("damaged"));
    EXPECT_THAT(changed("/rows/0/error/pass", false), HasSubstr("damaged"));
}

TEST(BenchFiles, CsvIsARectangleThatNamesItsOrigins) {
    BenchResults results = mixedResults();
    results.method = "Medians";
    results.system = "Linux";
    const std::string csv = benchCsv(results);
    const auto lines = split(trimmed(csv), '\n');
    ASSERT_EQ(lines.size(), 7U);
    const auto cell = [&](std::size_t line, std::string_view name) {
        const auto header = split(lines[0], ',');
        const auto cells = split(lines[line], ',');
        EXPECT_EQ(cells.size(), header.size());
        return cells.at(std::ranges::find(header, name) - header.begin());
    };
    EXPECT_EQ(cell(1, "transform_ms"), "0.2");
    EXPECT_EQ(cell(1, "library"), "vkfft");
    EXPECT_EQ(cell(1, "baseline"), "cufft");
    EXPECT_EQ(cell(1, "ratio_geometric_mean"), "1.5");
    EXPECT_EQ(cell(1, "driver"), "Fake CUDA 580.1");
    EXPECT_EQ(cell(1, "method"), "Medians");
    EXPECT_EQ(cell(3, "ratio"), "");
    EXPECT_EQ(cell(5, "transform_ms"), "");
    EXPECT_EQ(cell(5, "reason"), "\"'=It said \"\"no\"\"\"");
}

} // namespace
} // namespace fftx
