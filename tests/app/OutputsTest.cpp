#include "app/CommandTest.h"
#include "bench/ResultsFile.h"
#include "documents/Project.h"
#include "formats/FrameFiles.h"
#include "formats/OutputChecks.h"

#include <hdf5.h>

namespace fftx {
namespace {

using testing::HasSubstr;
using testing::Not;

class Outputs : public CommandTest {
protected:
    void SetUp() override {
        writeArray("a.npy", {64});
        writeArray("b.npy", {64});
    }
    void expectKept(const std::string& input, const std::string& command) const {
        const std::string before = contents(input);
        ASSERT_NE(before, "missing");
        const ProgramResult result = shell("fx " + command);
        EXPECT_EQ(result.status, 2) << command;
        EXPECT_THAT(result.err, HasSubstr("would replace an input")) << command;
        EXPECT_EQ(result.out, "") << command;
        EXPECT_TRUE(contents(input) == before) << command;
    }
};

TEST_F(Outputs, NoCommandReplacesItsDataByAnySpelling) {
    ASSERT_EQ(shell("mkdir sub && ln -s a.npy soft.npy && ln a.npy hard.npy && ln -s .. sub/up").status, 0);
    for (const std::string command : {"convert", "transform", "spectrum", "filter --lowpass 0.1"}) {
        for (const char* files :
             {" a.npy -o a.npy", " --file a.npy -o sub/../a.npy", " a.npy -o soft.npy", " soft.npy -o sub/up/a.npy",
              " a.npy -o hard.npy", " a.npy -o missing/../a.npy", " a.npy -o a.npy/../a.npy"})
            expectKept("a.npy", command + files);
    }
    expectKept("b.npy", "spectrum a.npy b.npy -o {name}.npy");
    expectKept("a.npy", "transform a.npy --kernel-source a.npy");
}

TEST_F(Outputs, NoOtherInputIsReplaced) {
    expectKept("b.npy", "filter a.npy --kernel b.npy -o b.npy");
    expectKept("b.npy", "filter a.npy --phase-from b.npy -o b.npy");
    expectKept("b.npy", "transform a.npy --user-data b.npy -o b.npy");
    writeArray("b.png", {64});
    expectKept("b.png", "plot a.npy --pin b.png -o b.png");
    expectKept("b.png", "bench --data b.png --plot b.png");
    saveProject(path("p.fftx"), {.settings = {{path("a.npy")}}, .pins = {followingPin(path("b.png"), 1)}});
    expectKept("b.png", "plot p.fftx -o b.png");
    expectKept("a.npy", "transform p.fftx -o a.npy");
    expectKept("p.fftx", "convert p.fftx -o p.fftx");
    ASSERT_EQ(shell("fx plot a.npy --backend fftw --size 300x200 -o figure.png").status, 0);
    expectKept("figure.png", "plot --project figure.png -o figure.png");
    saveBenchResults(path("old.json"), {});
    expectKept("old.json", "bench old.json -o old.json");
    expectKept("old.json", "bench --beside old.json -o old.json");
}

TEST_F(Outputs, AProjectsDataIsKeptWhenOtherDataIsNamed) {
    ASSERT_EQ(shell("fx plot a.npy -o figure.png").status, 0);
    expectKept("a.npy", "spectrum b.npy --project figure.png -o a.npy");
}

TEST_F(Outputs, FilesThatAnInputDrawsOnAreKept) {
    write("r.sigmf-meta", R"({"global": {"core:datatype": "ru8"}})");
    write("r.sigmf-data", "12345678");
    write("named.sigmf-meta", R"({"global": {"core:datatype": "ru8", "core:dataset": "b.npy"}})");
    expectKept("r.sigmf-data", "convert r.sigmf-meta -o r.sigmf-data");
    expectKept("r.sigmf-meta", "convert r.sigmf-data -o r.sigmf-meta");
    expectKept("b.npy", "spectrum named.sigmf-meta -o b.npy");

    const hsize_t length = 8;
    const hid_t file = H5Fcreate(path("master.h5").c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    const hid_t space = H5Screate_simple(1, &length, nullptr);
    for (const bool isVirtual : {true, false}) {
        const hid_t creation = H5Pcreate(H5P_DATASET_CREATE);
        ASSERT_GE(isVirtual ? H5Pset_virtual(creation, space, "a.npy", "x", space)
                            : H5Pset_external(creation, "b.npy", 0, length),
                  0);
        H5Dclose(H5Dcreate2(file, isVirtual ? "v" : "e", H5T_NATIVE_UINT8, space, H5P_DEFAULT, creation, H5P_DEFAULT));
        H5Pclose(creation);
    }
    H5Sclose(space);
    H5Fclose(file);
    expectKept("a.npy", "convert master.h5 -o a.npy");
    expectKept("b.npy", "convert master.h5 -o b.npy");
}

TEST_F(Outputs, AreCheckedAgainstEachOtherAndTheirFoldersBeforeAnyIsWritten) {
    const ProgramResult twice = shell("ln -s new.npy link.cl; fx transform a.npy -o new.npy --kernel-source link.cl");
    EXPECT_EQ(twice.status, 2);
    EXPECT_THAT(twice.err, HasSubstr("both be saved"));
    EXPECT_EQ(shell("mkdir a; fx spectrum a.npy b.npy --backend fftw -o {name}/s.csv").status, 1);
    EXPECT_EQ(contents("a/s.csv"), "missing");
}

TEST_F(Outputs, AnyWriteHeedsTheProtectionWhileItLasts) {
    {
        const ProtectedInputs inputs({path("a.npy")});
        EXPECT_THROW(write("a.npy", "new"), Error);
    }
    write("a.npy", "new");
    EXPECT_EQ(contents("a.npy"), "new");
}

TEST_F(Outputs, AWriteThatFailsAnywhereLeavesTheOldFile) {
    writeArray("image.npy", {64, 64});
    writeArray("sound.npy", {4096});
    const std::string filter = "filter --backend fftw --lowpass 0.4 image.npy";
    const std::string sound = "filter --backend fftw --lowpass 3000 --rate 8000 sound.npy";
    const std::string plot = "plot --backend fftw --size 300x200 sound.npy";
    const std::vector<std::pair<std::string, std::string>> cases{{filter, "old.tif"},
                                                                 {filter, "old.png"},
                                                                 {filter, "old.jpg"},
                                                                 {sound, "old.wav"},
                                                                 {sound, "old.flac"},
                                                                 {plot, "old.png"},
                                                                 {plot, "old.svg"},
                                                                 {plot, "old.pdf"},
                                                                 {"plot --backend fftw image.npy", "old.tif"},
                                                                 {"spectrum --backend fftw sound.npy", "old.csv"},
                                                                 {"convert sound.npy", "old.npy"}};
    for (const auto& [command, name] : cases) {
        const std::string line = std::string("fx ").append(command).append(" -o ").append(name);
        ASSERT_EQ(shell(line).status, 0) << line;
        // In blocks of 512 bytes: at the start, and within the last block.
        for (const std::size_t blocks : {std::size_t{1}, (contents(name).size() - 8) / 512}) {
            write(name, "earlier");
            const ProgramResult result = shell("ulimit -f " + std::to_string(blocks) + "; " + line);
            EXPECT_EQ(result.status, 1) << line;
            EXPECT_THAT(result.err, HasSubstr("limit on the size of a file")) << line;
            EXPECT_TRUE(contents(name) == "earlier") << line;
        }
    }
    EXPECT_EQ(shell("ls | grep -c '^old'").out, "9\n");
}

TEST_F(Outputs, AFullOrClosedStdoutFailsTheCommandButNotItsFile) {
    for (const std::string command : {"info a.npy --json", "info a.npy", "--help", "plot --help", "--version"}) {
        const ProgramResult full = shell("fx " + command + " > /dev/full");
        EXPECT_EQ(full.status, 1) << command;
        EXPECT_THAT(full.err, HasSubstr("the disk is full"));
        EXPECT_EQ(shell("fx " + command + " >&-").status, 1) << command;
    }
    EXPECT_EQ(shell("fx convert a.npy --json -o copy.npy >&-").status, 1);
    EXPECT_EQ(contents("copy.npy"), contents("a.npy"));
}

TEST_F(Outputs, AClosedStderrOrStdinChangesNothing) {
    EXPECT_EQ(shell("fx info missing.npy 2>&-").status, 1);
    EXPECT_EQ(shell("fx info --nonsense 2>/dev/full").status, 2);
    ASSERT_THAT(shell("fx convert a.npy --variable x -o copy.npy").err, HasSubstr("Warning"));
    EXPECT_EQ(shell("fx convert a.npy --variable x -o copy.npy <&- >&- 2>&-").status, 0);
    EXPECT_EQ(contents("copy.npy"), contents("a.npy"));
}

TEST_F(Outputs, NamesReachTheTerminalAsText) {
    const std::string turn = QString(QChar(0x202E)).toStdString();
    const std::string name = "a\x1b[2J\u009b" + turn + "z";
    write(name + ".csv", "t," + name + ",b\n0,1,0\n1,0,0\n2,-1,0\n3,0,0\n4,1,0\n5,0,0\n6,-1,0\n7,0,0\n");
    for (const std::string command :
         {"info", "info --json", "info --channel none", "spectrum --backend fftw", "spectrum --backend fftw --json"}) {
        const std::string printed = shell("fx " + command + " *.csv 2>&1").out;
        EXPECT_THAT(printed, HasSubstr(R"(a\u001b[2J\u009b\u202ez)")) << command;
        EXPECT_THAT(printed, Not(testing::AnyOf(HasSubstr("\x1b"), HasSubstr("\u009b"), HasSubstr(turn)))) << command;
    }
    EXPECT_EQ(shell("fx spectrum --backend fftw --json *.csv").json()["file"], name + ".csv");
}

TEST_F(Outputs, ABatchSaysWhichOldOutputsItLeft) {
    write("b.npy", "\x93NUMPY");
    write("b.csv", "earlier");
    const ProgramResult result = shell("fx spectrum b.npy a.npy --backend fftw -o {name}.csv");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("'b.csv' is still the earlier file"));
    EXPECT_THAT(contents("a.csv"), HasSubstr("frequency"));
}

TEST_F(Outputs, AnAnimationIsNeverSplicedWithAnEarlierOne) {
    const std::string plot = "fx plot --generate tone --shape 32 --backend fftw --size 300x200 -o f.svg --animate ";
    ASSERT_EQ(shell(plot + "frequency=1:3 --frames 3").status, 0);
    const std::string first = contents("f-0001.svg");
    const ProgramResult shorter = shell(plot + "frequency=4:5 --frames 2");
    EXPECT_EQ(shorter.status, 1);
    EXPECT_THAT(shorter.err, HasSubstr("f-0003.svg"));
    EXPECT_TRUE(contents("f-0001.svg") == first);
    EXPECT_EQ(shell(plot + "frequency=4:6 --frames 3").status, 0);
    EXPECT_THAT(contents("f-0003.svg"), HasSubstr("frequency = 6"));
    EXPECT_EQ(shell("ls -d *f*").out, "f-0001.svg\nf-0002.svg\nf-0003.svg\n");

    writeArray("g-0002.png", {64});
    expectKept("g-0002.png", "plot g-0002.png --animate roll=0:4 --frames 3 -o g.png");
    EXPECT_EQ(contents("g-0001.png"), "missing");
}

TEST_F(Outputs, FramesThatAreNotFinishedLeaveTheEarlierOnes) {
    write("f-0001.png", "earlier");
    {
        const FrameFiles frames(path("f.png"), 2);
        saveNpy(frames.pathOf(0), Array::zeros(DType::Float32, {1}));
    }
    EXPECT_EQ(shell("cat *f*").out, "earlier");
    EXPECT_EQ(shell("ls").out, "a.npy\nb.npy\nf-0001.png\n");
}

TEST_F(Outputs, AutoIsTunedByEveryCommandThatTransforms) {
    for (const std::string command : {"spectrum", "plot --size 300x200 -o f.png", "filter --lowpass 0.1"}) {
        const ProgramResult result =
            shell("rm -rf cache; export FFT_EXPLORER_CACHE=\"$PWD/cache\"; fx " + command + " a.npy --backend auto");
        EXPECT_EQ(result.status, 0) << result.err;
        EXPECT_EQ(shell("ls cache | grep -c '^tuning-'").out, "1\n") << command;
    }
}

} // namespace
} // namespace fftx
