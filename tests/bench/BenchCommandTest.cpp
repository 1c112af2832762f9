#include "support/Program.h"

#include <QImage>
#include <QProcess>
#include <QTemporaryDir>
#include <gmock/gmock.h>

#include <csignal>

namespace fftx {
namespace {

using testing::HasSubstr;

class BenchCommand : public testing::Test {
protected:
    std::string pathOf(const char* name) const { return m_folder.filePath(name).toStdString(); }
    std::string contentsOf(const char* name) const {
        QFile file(m_folder.filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
    }

    QTemporaryDir m_folder;
};

TEST_F(BenchCommand, MeasuresRealTransformsAndSavesEveryKindOfFile) {
    const ProgramResult result = runProgram({"bench", "volumes", "--backend", "fftw", "--lengths", "4,5", "--batches",
                                             "2", "--json", "-o", pathOf("r.json"), "--plot", pathOf("c.png")});
    ASSERT_EQ(result.status, 0) << result.err;
    const nlohmann::json json = result.json();
    EXPECT_EQ(json, nlohmann::json::parse(contentsOf("r.json")));
    ASSERT_EQ(json["rows"].size(), 4U);
    for (const nlohmann::json& row : json["rows"]) {
        EXPECT_GT(row["time_ms"]["transform"], 0);
        EXPECT_GT(row["error"]["relative_l2"], 0);
        EXPECT_LT(row["error"]["relative_l2"], 3e-7);
    }
    EXPECT_EQ(QImage(m_folder.filePath("c.png")).width(), 2000);

    const ProgramResult again =
        runProgram({"bench", pathOf("r.json"), "-o", pathOf("r.csv"), "--plot", pathOf("c.svg"), "--chart", "3"});
    EXPECT_THAT(again.out, HasSubstr("c2r single 2 of 5x5x5"));
    EXPECT_THAT(contentsOf("r.csv"), HasSubstr("\nc2r single 2 of 5x5x5,2x5x5x5,"));
    EXPECT_THAT(contentsOf("c.svg"), HasSubstr("3D c2r: time against N"));
    EXPECT_EQ(runProgram({"bench", pathOf("r.json"), "--beside", pathOf("r.json"), "--plot", pathOf("c.pdf")}).status,
              0);
    EXPECT_TRUE(contentsOf("c.pdf").starts_with("%PDF"));
}

TEST_F(BenchCommand, TakesItsDataFromTheFileOptionAndPrintsWholeLines) {
    ASSERT_EQ(runProgram({"convert", "--generate", "noise", "--shape", "6x10", "-o", pathOf("a.npy")}).status, 0);
    const ProgramResult result = runProgram({"bench", "current", "--file", pathOf("a.npy"), "--backend", "fftw"});
    EXPECT_THAT(result.out, HasSubstr("6x10"));
    EXPECT_THAT(result.out, HasSubstr(")\nVersions: "));
}

TEST_F(BenchCommand, GoesOnAfterARealCrash) {
    const ProgramResult result = runProgram({"bench", "--shape", "8", "--backends", "fftw,direct", "--device", "cpu",
                                             "--pre", "*(volatile __global int*)(ulong)(i0 + 8) = 1;", "--json"});
    EXPECT_EQ(result.status, 1);
    const nlohmann::json rows = result.json()["rows"];
    ASSERT_EQ(rows.size(), 2U);
    EXPECT_EQ(rows[0]["status"], "crashed");
    EXPECT_EQ(rows[1]["status"], "crashed");
}

TEST_F(BenchCommand, AnInterruptionKeepsTheRowsSoFarBesideTheOutput) {
    QProcess process;
    process.start(QString::fromStdString(programPath()),
                  {"bench", "sizes", "--backend", "fftw", "--lengths", "8:2000", "-o", m_folder.filePath("r.csv")});
    ASSERT_TRUE(process.waitForReadyRead(120000));
    kill(static_cast<pid_t>(process.processId()), SIGINT);
    ASSERT_TRUE(process.waitForFinished(120000));
    EXPECT_EQ(process.exitCode(), 1);
    EXPECT_FALSE(QFile::exists(m_folder.filePath("r.csv")));
    EXPECT_THAT(contentsOf("r.partial.csv"), HasSubstr("\nr2c single 8,"));
}

TEST_F(BenchCommand, RefusesBadRequestsBeforeMeasuring) {
    const std::vector<std::tuple<std::vector<std::string>, int, std::string>> requests{
        {{"bench", "peer"}, 2, "peers"},
        {{"bench", "peers", "--lengths", "8"}, 2, "takes no lengths"},
        {{"bench", "peers", "--only", "nothing"}, 2, "No transform"},
        {{"bench", "peers", "--backends", "vkfft,mkl"}, 2, "--backends"},
        {{"bench", "peers", "-o", pathOf("r.txt")}, 2, ".csv or .json"},
        {{"bench", "peers", "--plot", pathOf("missing/c.png")}, 1, "cannot be written"},
        {{"bench", "peers", "--device", "no such card"}, 1, "no such card"},
        {{"bench", pathOf("missing.json")}, 1, "cannot be read"}};
    for (const auto& [arguments, status, message] : requests) {
        const ProgramResult result = runProgram(arguments);
        EXPECT_EQ(result.status, status) << message;
        EXPECT_THAT(result.err, HasSubstr(message));
        EXPECT_EQ(result.out, "");
    }
}

} // namespace
} // namespace fftx
