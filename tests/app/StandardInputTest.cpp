#include "app/CommandTest.h"
#include "formats/Load.h"

#include <fmt/format.h>

#include <fcntl.h>
#include <unistd.h>

namespace fftx {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class StandardInput : public CommandTest {
protected:
    Array saved() const { return Loader().load({{path("out.npy")}}).data.values.copy(DType::Float64); }
};

TEST_F(StandardInput, GivesWhatAFileGivesInEveryCommand) {
    writeArray("a.bin", {500});
    for (const std::string command : {"convert", "transform --backend fftw", "spectrum --backend fftw --segment 64",
                                      "filter --backend fftw --lowpass 100"}) {
        const std::string start = "fx " + command + " --raw-type cs16 --rate 1000 ";
        const ProgramResult result =
            shell(fmt::format("{0}a.bin -o file.npy && cat a.bin | {0}- -o pipe.npy && {0}- -o in.npy < a.bin", start));
        ASSERT_EQ(result.status, 0) << command << result.err;
        EXPECT_TRUE(contents("pipe.npy") == contents("file.npy") && contents("in.npy") == contents("file.npy"))
            << command;
    }
    EXPECT_EQ(shell("cat a.bin | fx info - --raw-type u8 --json").json()["shape"][0], contents("a.bin").size());
    EXPECT_EQ(shell("cat a.bin | fx plot - --raw-type u8 --backend fftw -o {name}.png && test -s stdin.png").status, 0);
    EXPECT_THAT(shell("fx convert - --raw-type u8 -o a.bin < a.bin").err, HasSubstr("would replace an input"));
}

TEST_F(StandardInput, HoldsOneFrameAfterAnother) {
    const ProgramResult result = shell("printf 'aaaaaabbbbbbcc' | fx convert - --raw-type u8 --shape 2x3 -o out.npy");
    EXPECT_THAT(result.err, HasSubstr("ended within a frame: its last 2 bytes, of the 6"));
    EXPECT_EQ(saved().shape(), (Shape{2, 2, 3}));

    ASSERT_EQ(
        shell("printf 'aaaaaabbbbbb' | fx transform - --raw-type u8 --shape 2x3 --backend fftw -o out.npy").status, 0);
    EXPECT_EQ(saved().at<double>({0, 0, 0}), 6 * 'a');
    EXPECT_EQ(saved().at<double>({1, 0, 0}), 6 * 'b');
    EXPECT_EQ(shell("printf 'aaaaaa' | fx info - --raw-type u8 --shape 2x3 --json").json()["shape"],
              nlohmann::json({2, 3}));
}

TEST_F(StandardInput, AWaveHeaderIsNotTakenForSamples) {
    // As arecord sends it: 8000 Hz, 16 bits, and a length of 2 GiB.
    write("a.wav",
          std::string(
              "RIFF\x24\0\0\x80WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x80\x3e\0\0\2\0\x10\0data\0\0\0\x80\0\x40\0\xc0",
              48));
    const ProgramResult result = shell("cat a.wav | fx convert - --raw-type s16 -o out.npy");
    EXPECT_THAT(result.err, HasSubstr("starts with a WAV header"));
    ASSERT_EQ(saved().shape(), Shape{2});
    EXPECT_EQ(saved().at<double>({0}), 0.5);
    EXPECT_EQ(shell("cat a.wav | fx info - --format audio --json").json()["shape"][0], 2);
    EXPECT_EQ(shell("cat a.wav | fx info - --raw-type s16 --format raw --json").json()["shape"][0], 24);
}

TEST_F(StandardInput, SaysWhatIsWrong) {
    const std::string convert = "fx convert - -o out.npy ";
    EXPECT_THAT(shell("true | " + convert + "--raw-type u8").err, HasSubstr("ended before it gave any samples"));
    EXPECT_THAT(shell("printf abc | " + convert + "--raw-type f32").err,
                HasSubstr("before its first sample was whole"));
    EXPECT_THAT(shell(convert + "--raw-type u8 <&-").err, HasSubstr("it is closed"));
    // These two must not wait for the pipe, which stays open.
    EXPECT_THAT(shell(convert).err, HasSubstr("--raw-type"));
    EXPECT_THAT(shell(convert + "--raw-type f7").err, HasSubstr("no raw type"));
    EXPECT_THAT(shell("ulimit -f 16; yes | " + convert + "--raw-type u8").err,
                AllOf(HasSubstr("cannot be kept"), HasSubstr("TMPDIR")));
    EXPECT_EQ(contents("out.npy"), "missing");

    EXPECT_THAT(shell("printf abcde | " + convert + "--raw-type s16").err, HasSubstr("ended within a sample"));
    EXPECT_EQ(saved().shape(), Shape{2});
}

TEST_F(StandardInput, ATerminalIsRefused) {
    QFile terminal;
    ASSERT_TRUE(terminal.open(posix_openpt(O_RDWR | O_NOCTTY), QIODevice::ReadOnly, QFile::AutoCloseHandle));
    ASSERT_EQ(unlockpt(terminal.handle()), 0);
    const ProgramResult result = shell(std::string("fx info - --raw-type u8 < ") + ptsname(terminal.handle()));
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("is a terminal"));
}

} // namespace
} // namespace fftx
