#include "paint/ShownLevels.h"
#include "analysis/SectionLine.h"
#include "formats/Load.h"
#include "paint/FigurePage.h"
#include "products/ProductStore.h"
#include "scene/Readout.h"
#include "support/ComputedResults.h"
#include "support/Program.h"

#include <QFile>
#include <QTemporaryDir>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <fstream>
#include <numbers>

namespace fftx {
namespace {

using testing::Contains;
using testing::HasSubstr;

class ShownLevels : public testing::Test {
protected:
    struct Column {
        std::string heading;
        double amplitude = 1;
        int hertz = 10;
    };

    std::string path(const char* name) const { return m_folder.filePath(name).toStdString(); }

    /// One second of cosines, at 100 Hz.
    std::string table(const std::vector<Column>& columns) const {
        std::ofstream file(path("table.csv"));
        file << "Time (s)";
        for (const Column& column : columns)
            file << ',' << column.heading;
        for (int row = 0; row < 100; ++row) {
            file << '\n' << row / 100.0;
            for (const Column& column : columns)
                file << fmt::format(",{}", column.amplitude * std::cos(std::numbers::pi * column.hertz * row / 50));
        }
        return path("table.csv");
    }
    Dataset tableData(const std::vector<Column>& columns) const { return Loader().load({{table(columns)}}).data; }

    static Figure figureOf(const Dataset& data, const SettingTexts& texts, const std::optional<Dataset>& pinned = {}) {
        return {resultOf(data, texts),
                pinned ? std::vector<PinnedTrace>{{resultOf(*pinned, texts)}} : std::vector<PinnedTrace>(),
                settingsFromTexts(texts).view};
    }
    static PlanPointer planOf(const Dataset& data, const SettingTexts& texts,
                              const std::optional<Dataset>& pinned = {}) {
        return plansOfFigure(figureOf(data, texts, pinned)).front();
    }

    /// What a trace draws at a position, in the unit shown.
    static double drawn(const PlanPointer& plan, std::size_t index, Index position) {
        const Layer& layer = plan->layers.at(index);
        const Frame frame = exactFrame(layer.source, wholeRequest(layer.source.section, layer.quantity));
        return layer.factor * frame.values.value({0, position}).real();
    }

    static nlohmann::json run(std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {"--backend", "fftw", "--json"});
        const ProgramResult result = runProgram(arguments);
        EXPECT_EQ(result.status, 0) << result.err;
        return result.json();
    }

    /// Row 0 holds the headings.
    std::string savedRow(int row) const {
        QFile file(m_folder.filePath("levels.csv"));
        return file.open(QIODevice::ReadOnly) ? file.readAll().split('\n').value(row).toStdString() : "";
    }
    double savedCell(int row, int column) const {
        return QString::fromStdString(savedRow(row)).section(',', column, column).toDouble();
    }

    QTemporaryDir m_folder;
};

TEST_F(ShownLevels, PeaksRankAcrossPrefixesAndKeepTheirUnits) {
    const std::string data = table({{"A (mV)", 20, 10}, {"B (V)", 1, 30}});
    const nlohmann::json peaks = run({"spectrum", data, "--scale", "power", "-o", path("levels.csv")})["peaks"];
    EXPECT_EQ(peaks[0]["unit"], "V²");
    EXPECT_NEAR(peaks[0]["value"], 0.5, 1e-3);
    EXPECT_EQ(peaks[1]["unit"], "mV²");
    EXPECT_NEAR(peaks[1]["value"], 200, 0.1);
    EXPECT_EQ(savedRow(0), "frequency (Hz),Power A (mV²),Power B (V²)");
    EXPECT_NEAR(savedCell(11, 1), 200, 1e-9);

    EXPECT_EQ(run({"spectrum", data, "--slice", ":,0"})["unit"], "mV");
    EXPECT_EQ(run({"spectrum", data, "--channel", "1,0"})["peaks"][1]["unit"], "mV");
    run({"spectrum", data, "--segment", "50", "--spectrogram", "-o", path("levels.csv")});
    EXPECT_THAT(savedRow(1), testing::EndsWith(",mV"));
    EXPECT_THAT(savedRow(2), testing::EndsWith(",V"));
}

TEST_F(ShownLevels, DifferentQuantitiesAreNeitherRankedNorLabelledAsOne) {
    const std::vector<Column> columns{{"X (g)", 0.1}, {"P (deg/s)", 50}, {"Q (deg/s)", 90}, {"Y (mg)", 300}};
    const nlohmann::json peaks = run({"spectrum", table(columns), "--peaks", "2"})["peaks"];
    ASSERT_EQ(peaks.size(), 2U);
    EXPECT_EQ(peaks[0]["channel"], "Y (mg)");
    EXPECT_EQ(peaks[1]["channel"], "Q (deg/s)");

    const Dataset data = tableData(columns);
    const PlanPointer plan = planOf(data, {{"scale", "amplitude"}});
    EXPECT_EQ(plan->value.unit, "dB re own unit");
    EXPECT_EQ(planOf(data, {{"view", "input"}})->value.unit, "g, deg/s");
    EXPECT_EQ(plan->layers[1].shownUnit, "dB re 1 deg/s");
    EXPECT_FALSE(planOf(data, {{"sum", "1"}})->isSum);
}

TEST_F(ShownLevels, EveryPlotConvertsPrefixes) {
    const Dataset data = tableData({{"A (mV)", 20, 10}, {"B (V)", 1, 10}});
    const PlanPointer levels = planOf(data, {{"scale", "amplitude"}, {"peaks", "2"}});
    EXPECT_EQ(levels->value.unit, "dB re 1 V");
    EXPECT_EQ(levels->layers[0].label, "A (V)");
    EXPECT_NEAR(drawn(levels, 0, 10), 20 * std::log10(0.02), 1e-9);
    const Picture picture =
        makePicture(levels, {levels->x.extent}, [](const Question& asked) { return ProductStore().answer(asked); });
    EXPECT_EQ(picture.peaks.at(1).level, "-34.0 dB re 1 V");
    EXPECT_NEAR(drawn(planOf(data, {{"linear", "true"}}), 0, 10), 0.02 * 50, 1e-9);
    EXPECT_NEAR(drawn(planOf(data, {{"view", "input"}}), 0, 0), 0.02, 1e-12);
    EXPECT_NEAR(drawn(planOf(data, {{"scale", "amplitude"}, {"linear", "true"}, {"sum", "1"}}), 0, 10), 1.02, 1e-9);
}

TEST_F(ShownLevels, APinIsConvertedToTheUnitsOfTheData) {
    const Dataset volts = tableData({{"U (V)", 1, 10}});
    Dataset pinned = tableData({{"U (mV)", 500, 10}});
    pinned.axes[0] = {.name = "time", .step = 10, .unit = "ms"};
    const PlanPointer overlay = planOf(volts, {{"scale", "psd"}, {"linear", "true"}}, pinned);
    ASSERT_EQ(overlay->layers.size(), 2U);
    EXPECT_NEAR(overlay->layers[0].stretch, 1, 1e-12);
    EXPECT_NEAR(drawn(overlay, 0, 10), 0.125, 1e-12);
    EXPECT_NEAR(drawn(planOf(volts, {{"compare", "difference"}}, pinned), 0, 10), 20 * std::log10(2), 1e-9);

    const PlanPointer refused = planOf(volts, {{"compare", "difference"}}, tableData({{"I (A)"}}));
    EXPECT_FALSE(refused->isDifference);
    EXPECT_THAT(refused->notes, Contains(HasSubstr("units")));
}

TEST_F(ShownLevels, ErrorPartsAndCursorFollowTheScale) {
    const Dataset tone = tableData({{"U (V)", 3, 10}});
    const SettingTexts texts{{"scale", "amplitude"}, {"window", "blackmanharris"}, {"view", "real,phase,error"}};
    Figure figure = figureOf(tone, texts);
    figure.result.difference = figure.result.output; // An error as large as the signal must read as the signal does.
    const std::vector<PlanPointer> plans = plansOfFigure(figure);
    EXPECT_NEAR(drawn(plans[0], 0, 10), 3, 1e-9);
    EXPECT_EQ(plans[0]->value.unit, "V");
    EXPECT_NEAR(drawn(plans[2], 0, 10), 20 * std::log10(3), 1e-9);
    EXPECT_EQ(plans[2]->value.unit, "dB re 1 V");
    EXPECT_THAT(plans[2]->notes, Contains(testing::StartsWith("FFTW against FFTW")));

    EXPECT_EQ(describeBinLevel(*plans[1], plans[1]->layers[0], 10, figure.result.output.value({10}), 4),
              "amplitude 3 V");

    figure.view.scale = Scale::Psd;
    figure.view.plots = {PlotKind::Magnitude, PlotKind::Error};
    const std::vector<PlanPointer> densities = plansOfFigure(figure);
    EXPECT_DOUBLE_EQ(drawn(densities[1], 0, 10), drawn(densities[0], 0, 10));
}

TEST_F(ShownLevels, ReversedSamplesHaveRisingFrequencies) {
    const std::string data = table({{"U (V)", 1, 10}});
    const nlohmann::json summary = run({"spectrum", data, "--slice", "::-2", "-o", path("levels.csv")});
    EXPECT_NEAR(summary["peaks"][0]["frequency"], 10, 1e-3);
    EXPECT_NEAR(summary["bin_width"], 1, 1e-12);
    EXPECT_NEAR(savedCell(26, 0), 25, 1e-12);

    // Each segment keeps the time at which it was recorded.
    run({"spectrum", data, "--slice", "::-1", "--segment", "20", "--spectrogram", "-o", path("levels.csv")});
    EXPECT_NEAR(savedCell(2, 0), 0.89, 1e-12);
    EXPECT_NEAR(savedCell(2, 1), 5, 1e-12);
}

TEST_F(ShownLevels, SavedCurvesAndDifferencesAreThoseOnScreen) {
    // An impulse of height 64 in 64 pixels has the amplitude 1 in every bin.
    Dataset image = plainDataset(Array::zeros(DType::Float64, {8, 8}));
    image.values.at<double>({0, 0}) = 64;
    saveShownLevels(path("levels.csv"), figureOf(image, {{"scale", "amplitude"}, {"view", "magnitude,radial"}}));
    EXPECT_EQ(savedRow(0), "Radial frequency (cycles/sample),Amplitude");
    EXPECT_EQ(savedRow(3), "0.25,1");
    saveShownLevels(path("levels.csv"), figureOf(image, {{"view", "profile"}}));
    EXPECT_EQ(savedRow(1), "-0.375,64");
    saveShownLevels(path("levels.csv"), figureOf(image, {{"sum", "0"}}));
    EXPECT_EQ(savedRow(1), "-0.5,512");

    saveShownLevels(path("levels.csv"),
                    figureOf(tableData({{"U (V)", 10}}), {{"compare", "difference"}, {"centre", "1000"}},
                             tableData({{"U (V)", 1}})));
    EXPECT_EQ(savedRow(0), "Frequency (Hz),Difference (dB)");
    EXPECT_EQ(savedCell(11, 0), 1010);
    EXPECT_NEAR(savedCell(11, 1), 20, 1e-9);

    saveShownLevels(path("levels.csv"), figureOf(tableData({{"U (V)"}}), {{"segment", "20"}, {"view", "spectrogram"}}));
    EXPECT_EQ(savedRow(0), "time (s),frequency (Hz),Magnitude");
}

TEST_F(ShownLevels, SpectrumFollowsTheViewOfAProject) {
    run({"plot", table({{"A (V)", 2, 10}, {"B (V)", 1, 30}}), "--scale", "rms", "--centre", "1000", "--peaks", "1",
         "-o", path("figure.png")});
    const nlohmann::json summary = run({"spectrum", "--project", path("figure.png")});
    ASSERT_EQ(summary["peaks"].size(), 1U);
    EXPECT_NEAR(summary["peaks"][0]["frequency"], 1010, 1e-3);
    EXPECT_NEAR(summary["peaks"][0]["value"], std::numbers::sqrt2, 1e-3);
    EXPECT_EQ(run({"spectrum", "--project", path("figure.png"), "--scale", "psd"})["scale"], "psd");

    run({"plot", "--generate", "disc", "--shape", "8x8", "--view", "radial", "-o", path("radial.png")});
    run({"spectrum", "--project", path("radial.png"), "-o", path("levels.csv")});
    EXPECT_THAT(savedRow(0), testing::StartsWith("Radial frequency"));
}

} // namespace
} // namespace fftx
