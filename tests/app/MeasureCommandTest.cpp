#include "app/CommandTest.h"
#include "formats/Load.h"

#include <fmt/format.h>

#include <numbers>
#include <random>

namespace fftx {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class MeasureCommand : public CommandTest {
protected:
    /// A second at 1 kHz: 500 mV at 50.3 Hz with 1% of second harmonic, noise in volts, and twice that noise in g.
    void SetUp() override {
        std::mt19937 random(1);
        std::normal_distribution<double> noise;
        std::string table = "Time (s),Tone (mV),In (V),Out (g)\n";
        for (int row = 0; row < 1000; ++row) {
            const double phase = 2 * std::numbers::pi * 0.0503 * row;
            const double input = noise(random);
            table += fmt::format("{},{},{},{}\n", row / 1000.0, 500 * std::sin(phase) + 5 * std::sin(2 * phase), input,
                                 -2 * input);
        }
        write("a.csv", table);
    }

    ProgramResult spectrum(const std::string& arguments) const {
        return shell("fx spectrum --backend fftw --json " + arguments);
    }
    nlohmann::json measured(const std::string& arguments) const {
        const ProgramResult result = spectrum(arguments);
        EXPECT_EQ(result.status, 0) << result.err;
        return result.json();
    }
    Array saved(const std::string& name) const { return Loader().load({{path(name)}}).data.values; }
};

TEST_F(MeasureCommand, EachChannelHasItsDistortionOrAReason) {
    const nlohmann::json json = measured("a.csv --distortion --band-power 90,110");
    EXPECT_NEAR(json["distortion"]["frequency"], 50.3, 1e-6);
    EXPECT_NEAR(json["distortion"]["thd_db"], -40, 1e-4);
    EXPECT_NEAR(json["distortion"]["enob"], (40 - 1.76) / 6.02, 1e-4);
    EXPECT_NEAR(json["band_power"], 12.5, 0.05);
    EXPECT_EQ(json["band_power_unit"], "mV²");
    EXPECT_EQ(json["channels"][1]["distortion_problem"], "No tone stands out of the noise.");
    EXPECT_EQ(spectrum("a.csv --distortion --channel In").status, 1);
    EXPECT_THAT(spectrum("a.csv --band-power 600,700").err, HasSubstr("No bin lies"));
}

TEST_F(MeasureCommand, DecibelsFollowTheInstruments) {
    const auto peak = [&](const std::string& arguments) {
        return measured("a.csv --channel Tone " + arguments)["peaks"][0];
    };
    const double dbv = 20 * std::log10(0.5 / std::numbers::sqrt2);
    EXPECT_NEAR(peak("--decibels dbv")["db"], dbv, 1e-3);
    EXPECT_NEAR(peak("--decibels dbm --scale power")["db"], dbv + 10 * std::log10(1000 / 50.0), 1e-3);
    const nlohmann::json density = peak("--decibels dbm --load 1000 --scale asd --window hann");
    EXPECT_NEAR(density["db"], dbv - 10 * std::log10(1.5), 1e-3);
    EXPECT_EQ(density["unit"], "mV/√Hz");
    EXPECT_EQ(density["db_unit"], "dBm/Hz");
    EXPECT_THAT(spectrum("a.csv --channel Out --decibels dbv").err, HasSubstr("the data is in g"));
    EXPECT_EQ(measured("a.csv --channel Out --decibels dbv --value-unit V")["db_unit"], "dBV");
}

TEST_F(MeasureCommand, BandPowerOfSegmentsWithGapsNeedsAWindow) {
    std::string table = "Time (s),Tone (V)\n";
    for (int row = 0; row < 4000; ++row)
        table += fmt::format("{},{}\n", row / 1000.0, row == 2000 ? "NaN" : fmt::format("{}", std::sin(0.316 * row)));
    write("gap.csv", table);
    const std::string arguments = "gap.csv --segment 256 --band-power 30,70";
    EXPECT_THAT(spectrum(arguments).err, HasSubstr("would leak"));
    EXPECT_THAT(spectrum(arguments + " --distortion").err, HasSubstr("would leak"));
    EXPECT_NEAR(measured(arguments + " --window hann")["band_power"], 0.5, 0.01);
}

TEST_F(MeasureCommand, ASensitivityConvertsAsPeopleTypeIt) {
    for (const auto& [text, value, unit] : {std::tuple("100mV/g", 5.0, "g"),
                                            {" 2,5 mV / Pa", 200.0, "Pa"},
                                            {"1e-2 V/(m/s²)", 50.0, "m/s²"},
                                            {"50 mV/N; ;", 10.0, "N"}}) {
        const nlohmann::json peak =
            measured(fmt::format("a.csv --channel 'Tone (mV)' --sensitivity '{}'", text))["peaks"][0];
        EXPECT_NEAR(peak["value"], value, 1e-4 * value) << text;
        EXPECT_EQ(peak["unit"], unit);
    }
    for (const char* text : {"mV/g", "0 mV/g", "-3 mV/g", "100", "100 mV", "5 pC/g", "1 V/g; 1 V/g", "1.2.3 V/g"})
        EXPECT_EQ(spectrum(fmt::format("a.csv --sensitivity='{}'", text)).status, 2) << text;
}

TEST_F(MeasureCommand, TheReferenceNeedNotBeAmongTheChannels) {
    const std::string arguments = "a.csv --segment 100 --window hann --channel 2 --reference 1 --scale ";
    EXPECT_EQ(measured(arguments + "transfer -o h.npy")["unit"], "g/V");
    ASSERT_EQ(saved("h.npy").shape(), Shape{51});
    EXPECT_NEAR(std::abs(saved("h.npy").value({7}) + 2.0), 0, 1e-12);
    measured(arguments + "coherence -o c.npy");
    EXPECT_EQ(saved("c.npy").dtype(), DType::Float64);
    EXPECT_NEAR(saved("c.npy").value({7}).real(), 1, 1e-12);
    measured(arguments + "cross -o x.csv");
    EXPECT_THAT(contents("x.csv"), StartsWith("frequency (Hz),Cross-spectrum Out (g·V/Hz),Phase Out (°)\n0,"));
    measured("a.csv --segment 100 --window hann --reference 1 --scale transfer -o h.csv");
    EXPECT_THAT(contents("h.csv"),
                testing::AllOf(HasSubstr(",Phase Out (°),Coherence Out\n0,"), testing::Not(HasSubstr(" In"))));
    EXPECT_THAT(measured("a.csv --scale transfer")["peaks"], testing::IsEmpty());

    EXPECT_THAT(spectrum("a.csv --scale coherence").err, HasSubstr("always 1"));
    EXPECT_THAT(spectrum("a.csv --scale coherence --segment 1000").err, HasSubstr("always 1"));
    EXPECT_THAT(shell("fx plot a.csv --backend fftw --scale transfer --view coherence -o c.png").err,
                HasSubstr("always 1"));
}

TEST_F(MeasureCommand, AFoldedFileHasItsPhasesAndItsSensitivity) {
    // A tone, and the same a sample later and half as strong.
    const Array counts = Array::uninitialized(DType::Int16, {530'000, 2});
    for (Index i = 0; i < counts.size(); ++i) {
        const Index sample = i / 2 - i % 2;
        counts.data<std::int16_t>()[i] = static_cast<std::int16_t>(std::lround(
            (i % 2 == 0 ? 20000 : 10000) * std::sin(std::numbers::pi * 0.2503 * static_cast<double>(sample))));
    }
    saveNpy(path("long.npy"), counts);
    const nlohmann::json json =
        measured("long.npy --rate 1000 --segment 4096 --window hann --scale transfer --band-power 120,130 "
                 "--value-unit counts --sensitivity '1000 counts/g' -o h.npy");
    EXPECT_NEAR(json["band_power"], 200, 0.01);
    EXPECT_NEAR(std::abs(saved("h.npy").value({513, 1}) - std::polar(0.5, -std::numbers::pi * 0.2503)), 0, 1e-4);
}

TEST_F(MeasureCommand, AGratingHasItsAngleBetweenTheBins) {
    const Array image = Array::uninitialized(DType::Float64, {48, 64});
    for (Index y = 0; y < 48; ++y) {
        for (Index x = 0; x < 64; ++x)
            image.at<double>({y, x}) =
                std::cos(0.9 * (std::cos(0.5) * static_cast<double>(x) - std::sin(0.5) * static_cast<double>(y)));
    }
    saveNpy(path("grating.npy"), image);
    EXPECT_NEAR(measured("grating.npy")["peaks"][0]["angle"], -0.5 * 180 / std::numbers::pi, 0.01);
}

TEST_F(MeasureCommand, TheSummaryHasARowForEachFileEvenIfItFails) {
    EXPECT_EQ(spectrum("a.csv =gone.csv --channel Tone --distortion --summary s.csv").status, 1);
    const QStringList rows = QString::fromStdString(contents("s.csv")).split('\n');
    ASSERT_EQ(rows.size(), 4);
    EXPECT_NEAR(rows[1].split(',')[rows[0].split(',').indexOf("thd_db")].toDouble(), -40, 1e-4);
    EXPECT_THAT(rows[1].toStdString(), StartsWith("a.csv,50."));
    EXPECT_THAT(rows[2].toStdString(),
                testing::AllOf(StartsWith("'=gone.csv,,"), testing::Not(testing::EndsWith(","))));

    const std::string before = contents("a.csv");
    EXPECT_NE(spectrum("a.csv --summary a.csv").status, 0);
    EXPECT_EQ(contents("a.csv"), before);
}

} // namespace
} // namespace fftx
