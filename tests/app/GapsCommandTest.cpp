#include "formats/Load.h"
#include "formats/Save.h"
#include "support/Program.h"

#include <QFile>
#include <QTemporaryDir>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>

namespace fftx {
namespace {

/// 3 Hz and 23 Hz, at about 100 samples a second, with jitter, a long pause and an empty cell.
class GapsCommand : public testing::Test {
protected:
    static constexpr int rows = 800;
    static constexpr int emptyRow = 123;
    static double timeOf(int row) { return row / 100.0 + (row < 400 ? 0 : 20) + 0.002 * std::sin(row * row); }
    static double slowAt(double time) { return 5 + std::sin(6 * std::numbers::pi * time); }

    void SetUp() override {
        std::string text = "time (s),U (V)\n";
        for (int row = 0; row < rows; ++row) {
            const double value = slowAt(timeOf(row)) + 0.4 * std::sin(46 * std::numbers::pi * timeOf(row));
            text += fmt::format("{},{}\n", timeOf(row), row == emptyRow ? "" : fmt::format("{}", value));
        }
        writeAtomically(path("a.csv"), [&](QIODevice& file) { file.write(text.c_str()); });
    }
    std::string path(const char* name) const { return m_folder.filePath(name).toStdString(); }
    ProgramResult run(const char* command, std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {command, path("a.csv"), "--backend", "fftw", "--json"});
        return runProgram(arguments);
    }

private:
    QTemporaryDir m_folder;
};

TEST_F(GapsCommand, SpectrumUsesTheTrueTimesAndSaysSo) {
    const ProgramResult result = run("spectrum", {});
    ASSERT_EQ(result.status, 0) << result.err;
    const nlohmann::json json = result.json();
    EXPECT_NEAR(json["peaks"][0]["frequency"].get<double>(), 3, 1e-3);
    EXPECT_NEAR(json["peaks"][1]["value"].get<double>(), 0.4, 1e-3);
    EXPECT_THAT(json["gaps"].get<std::string>(), testing::HasSubstr("1 missing value and uneven times"));
    EXPECT_EQ(json["peak_window"], "blackmanharris");
}

TEST_F(GapsCommand, TransformAndConvertKeepTheRowsUnlessToldOtherwise) {
    const ProgramResult kept = run("transform", {"--no-check"});
    EXPECT_EQ(kept.status, 3);
    EXPECT_EQ(kept.json()["shape"][0], rows);
    EXPECT_EQ(runProgram({"convert", path("a.csv"), "-o", path("a.npy"), "--json"}).json()["shape"][0], rows);
    const ProgramResult mended = run("transform", {"--no-check", "--gaps", "auto"});
    EXPECT_EQ(mended.status, 0);
    EXPECT_NEAR(mended.json()["shape"][0].get<double>(), 2800, 30);
}

TEST_F(GapsCommand, AFilteredTableHasItsOwnRowsAndItsEmptyCell) {
    ASSERT_EQ(run("filter", {"--lowpass", "10", "-o", path("slow.csv")}).status, 0);
    QFile file(QString::fromStdString(path("slow.csv")));
    ASSERT_TRUE(file.open(QIODevice::ReadOnly));
    const QByteArrayList lines = file.readAll().trimmed().split('\n');
    ASSERT_EQ(lines.size(), rows + 1);
    for (int row = 0; row < rows; ++row) {
        const QByteArrayList cells = lines[row + 1].split(',');
        EXPECT_NEAR(cells[0].toDouble(), timeOf(row), 1e-9);
        if (row == emptyRow)
            EXPECT_EQ(cells[1].trimmed().toStdString(), "");
        else
            EXPECT_NEAR(cells[1].toDouble(), slowAt(timeOf(row)), 0.01) << row;
    }
}

TEST_F(GapsCommand, AFilterThatPassesEverythingKeepsEveryJitteredRow) {
    const auto roughAt = [](int row) { return std::sin(row * row * 0.37); };
    std::string text = "time (s),U (V)\n";
    for (int row = 0; row < rows; ++row)
        text += fmt::format("{},{}\n", timeOf(row), roughAt(row));
    writeAtomically(path("a.csv"), [&](QIODevice& file) { file.write(text.c_str()); });
    ASSERT_EQ(run("filter", {"--lowpass", "1e5", "-o", path("same.csv")}).status, 0);
    const Array same = Loader().load({{.path = path("same.csv"), .gaps = GapRemedy::Keep}}).data.values;
    ASSERT_EQ(same.size(), rows);
    for (int row = 0; row < rows; ++row)
        EXPECT_NEAR(same.value({row}).real(), roughAt(row), 1e-9) << row;
}

} // namespace
} // namespace fftx
