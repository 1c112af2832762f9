#include "bench/RunComparison.h"
#include "app/CommandTest.h"
#include "bench/ComparisonReport.h"
#include "bench/FakeDevice.h"
#include "bench/Fixture.h"
#include "bench/ResultsFile.h"

#include <QImage>
#include <gmock/gmock.h>

#include <algorithm>

namespace fftx {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

/// Four cases, of which the one of N points takes N ms, with a spread of 2%.
BenchResults steadyRun(FakeDevice& device, bool isOnAllDevices = false) {
    device.milliseconds = [](const TransformSpec& spec, Backend) { return double(pointCount(spec)); };
    SweepRequest request = sizesRequest({8, 16, 32, 64});
    request.onAllDevices = isOnAllDevices;
    BenchResults results = runSweep(device, request);
    for (BenchRow& row : results.rows)
        row.timing->transform.spreadMs = 0.02 * row.milliseconds();
    return results;
}

void slowDown(BenchRow& row, double factor) {
    row.timing->transform.medianMs *= factor;
    row.timing->transform.spreadMs *= factor;
}

class ComparingRuns : public CommandTest {
protected:
    RunComparison compare() const { return compareRuns(m_old, m_new); }
    std::vector<std::string> changes() const {
        const std::vector<ComparedRow> rows = compare().rows;
        std::vector<std::string> names(rows.size());
        std::ranges::transform(rows, names.begin(), [](const ComparedRow& row) { return nameOf(row.change); });
        return names;
    }
    ProgramResult command(const std::string& options = {}) const {
        saveBenchResults(path("old.json"), m_old);
        saveBenchResults(path("new.json"), m_new);
        return shell("fx bench compare old.json new.json " + options);
    }

    FakeDevice m_device;
    BenchResults m_old = steadyRun(m_device);
    BenchResults m_new = m_old;
};

TEST_F(ComparingRuns, RowsAreMatchedByTheirWorkAndNotByOrderOrName) {
    slowDown(m_new.rows[0], 2);
    slowDown(m_new.rows[3], 0.125);
    m_new.rows[1].label = "renamed";
    std::ranges::reverse(m_new.rows);
    const RunComparison comparison = compare();
    EXPECT_THAT(changes(), ElementsAre("faster", "same", "same", "slower"));
    EXPECT_DOUBLE_EQ(comparison.libraries.at(0).geometricMean.value, std::sqrt(0.5));
    // A gain elsewhere does not excuse it.
    EXPECT_EQ(verdictSentence(comparison),
              "Slower in 1 of 4 cases. The furthest is c2c single 8, clFFT, at 2.00× the time.");
}

TEST_F(ComparingRuns, OtherWorkUnderOneNameIsNotCompared) {
    m_new.rows[0].settings.emplace_back("pre", "v *= 2;");
    m_new.rows[1].placement = Placement::InPlace;
    slowDown(m_new.rows[0], 5);
    EXPECT_THAT(changes(), ElementsAre("only-new", "only-new", "same", "same", "only-old", "only-old"));
    EXPECT_EQ(compare().verdict, BenchChange::Same);
    EXPECT_THAT(comparisonFindings(compare()), Contains("Only in the old run: 2 cases."));
}

TEST_F(ComparingRuns, ASlowdownMustPassTheDriftAndTheSpreads) {
    for (BenchRow& row : m_new.rows)
        slowDown(row, 1.08);
    EXPECT_EQ(compare().verdict, BenchChange::Same);
    slowDown(m_new.rows[0], 1.25);
    EXPECT_EQ(compare().verdict, BenchChange::Slower);
    // Its own spread is small only by luck.
    for (std::size_t row = 1; row < 4; ++row)
        m_new.rows[row].timing->transform.spreadMs *= 15;
    EXPECT_EQ(compare().verdict, BenchChange::Same);
}

TEST_F(ComparingRuns, ASlowdownOfAllShowsThoughEachIsWithinItsNoise) {
    for (BenchRow& row : m_new.rows) {
        row.timing->transform.spreadMs = 0.3 * row.milliseconds();
        slowDown(row, 1.5);
    }
    EXPECT_THAT(changes(), testing::Each("same"));
    EXPECT_EQ(verdictSentence(compare()), "Slower on average: clFFT takes 1.50× the time.");
}

TEST_F(ComparingRuns, OnAProcessorScatterAmongTheCasesIsNoiseToo) {
    slowDown(m_new.rows[0], 1.6);
    const auto verdictOn = [this](DeviceType type) {
        m_new.inventory.devices[1].type = type;
        return compare().verdict;
    };
    EXPECT_EQ(verdictOn(DeviceType::Cpu), BenchChange::Slower);
    slowDown(m_new.rows[1], 1.08);
    slowDown(m_new.rows[2], 0.92);
    EXPECT_EQ(verdictOn(DeviceType::Cpu), BenchChange::Same);
    EXPECT_EQ(verdictOn(DeviceType::Gpu), BenchChange::Slower);
    slowDown(m_new.rows[0], 1.25);
    EXPECT_EQ(verdictOn(DeviceType::Cpu), BenchChange::Slower);
}

TEST_F(ComparingRuns, OnAProcessorASlowdownOfHalfTheCasesIsNotScatter) {
    m_new.inventory.devices[1].type = DeviceType::Cpu;
    slowDown(m_new.rows[0], 1.6);
    slowDown(m_new.rows[1], 1.6);
    EXPECT_THAT(changes(), ElementsAre("slower", "slower", "same", "same"));
}

TEST_F(ComparingRuns, AFastWrongAnswerIsBrokenAndALargerErrorIsNamed) {
    m_new.rows[0].error->relativeL2 = m_new.rows[0].error->limit;
    m_old.rows[0].error->relativeL2 = m_new.rows[0].error->limit / 5;
    m_old.rows[1].status = BenchStatus::Crashed;
    m_new.rows[2].status = BenchStatus::Skipped;
    EXPECT_THAT(changes(), ElementsAre("same", "mended", "not-timed", "same"));
    EXPECT_FALSE(compare().isRegression());
    EXPECT_THAT(comparisonFindings(compare()), Contains("Over twice the error, though within the limit: 1 case."));

    slowDown(m_new.rows[3], 0.1);
    m_new.rows[3].status = BenchStatus::Inaccurate;
    EXPECT_EQ(verdictSentence(compare()),
              "Broken: 1 case no longer passes. It is c2c single 64, clFFT, now inaccurate.");
    EXPECT_EQ(command().status, 3);
}

TEST_F(ComparingRuns, EachDeviceIsComparedWithItsSuccessor) {
    m_old = steadyRun(m_device, true);
    std::ranges::reverse(m_device.hardware.devices);
    m_device.hardware.devices[0].driver = "590.2";
    m_device.hardware.devices[1].name = "Renamed CPU";
    m_device.hardware.backends[0].version = "10.0";
    m_new = steadyRun(m_device, true);
    for (BenchRow& row : m_new.rows)
        slowDown(row, row.device == "Fake GPU" ? 0.5 : 1);
    const RunComparison comparison = compare();
    ASSERT_EQ(comparison.libraries.size(), 2U);
    for (const ComparedLibrary& library : comparison.libraries)
        EXPECT_DOUBLE_EQ(library.geometricMean.value, library.name == "clFFT on Fake GPU" ? 0.5 : 1);
    EXPECT_EQ(comparison.verdict, BenchChange::Faster);
    EXPECT_THAT(changesOfSetup(comparison),
                testing::UnorderedElementsAre("Driver of Fake GPU: 580.1, now 590.2",
                                              "Device: Fake CPU, now Renamed CPU", "clFFT: 9.9, now 10.0"));
}

TEST_F(ComparingRuns, ALoneDeviceIsComparedWithAnyOtherAndALostOneBreaksItsCases) {
    m_device.hardware.devices.pop_back();
    m_new = steadyRun(m_device);
    EXPECT_THAT(changes(), testing::Each("same"));
    EXPECT_THAT(changesOfSetup(compare()), Contains("Device: Fake GPU, now Fake CPU"));
    for (BenchRow& row : m_new.rows) {
        row.device.clear();
        row.status = BenchStatus::Unsupported;
    }
    EXPECT_THAT(changes(), ElementsAre("broken", "broken", "broken", "broken"));
}

TEST_F(ComparingRuns, TheCommandGivesRatiosAChartAndItsStatus) {
    EXPECT_EQ(command().status, 0);
    slowDown(m_new.rows[1], 3);
    const ProgramResult text = command("--plot a.png");
    EXPECT_EQ(text.status, 3);
    EXPECT_THAT(text.out, testing::ContainsRegex("c2c single 16 +clFFT +16.* ms +48.* ms +3.00×"));
    EXPECT_FALSE(QImage(QString::fromStdString(path("a.png"))).isNull());
    const nlohmann::json json = command("--json").json();
    EXPECT_EQ(json["verdict"], "slower");
    EXPECT_EQ(json["rows"][1]["ratio"], 3);
    EXPECT_NEAR(json["libraries"][0]["geometric_mean"], std::pow(3, 0.25), 1e-12);
    EXPECT_EQ(shell("fx bench compare new.json old.json").status, 0);
    EXPECT_EQ(shell("fx bench compare old.json").status, 2);
}

TEST_F(ComparingRuns, TheFirstFormatComparesWithItselfButNotWithAnotherSweep) {
    m_old = loadBenchResults(benchFixturePath());
    const ProgramResult unrelated = command();
    EXPECT_EQ(unrelated.status, 1);
    EXPECT_THAT(unrelated.err, HasSubstr("No case was timed in both"));
    const ProgramResult same = runProgram({"bench", "compare", benchFixturePath(), benchFixturePath()});
    EXPECT_EQ(same.status, 0);
    EXPECT_THAT(same.out, HasSubstr("No change beyond the noise in 3 cases."));
}

} // namespace
} // namespace fftx
