#include "app/CommandTest.h"

#include "backends/Registry.h"

namespace fftx {
namespace {

using testing::HasSubstr;
using testing::Not;

class TuningCommand : public CommandTest {
protected:
    ProgramResult transform(const std::string& options) const {
        return shell("export FFT_EXPLORER_CACHE=\"$PWD/cache\"; fx transform a.npy " + options);
    }
};

TEST_F(TuningCommand, RepeatsTheWinnerWithoutTiming) {
    writeArray("a.npy", {8});
    const ProgramResult tuned = transform("--backend auto --json -o tuned.npy");
    ASSERT_EQ(tuned.status, 0) << tuned.err;
    shell("rm -r cache");
    const ProgramResult repeated =
        transform("--json -o repeated.npy --tuning " + tuned.json()["tuning_id"].get<std::string>());
    EXPECT_THAT(repeated.err, Not(HasSubstr("Tuning")));
    EXPECT_EQ(repeated.json()["tuning_id"], tuned.json()["tuning_id"]);
    EXPECT_EQ(repeated.json()["backend"], tuned.json()["backend"]);
    EXPECT_EQ(contents("repeated.npy"), contents("tuned.npy"));
}

TEST_F(TuningCommand, SaysWhyATuningDoesNotApply) {
    writeArray("a.npy", {8});
    for (const auto& [options, cause] : {std::pair("--tuning fast", "--tuning: 'fast' is no tuning"),
                                         std::pair("--tuning tiled:16/1c/1w", "transforms 16 complex points"),
                                         std::pair("--tuning tiled:4/4096c/8192w", "more work items than")}) {
        const ProgramResult result = transform(options);
        EXPECT_NE(result.status, 0) << options;
        EXPECT_THAT(result.err, HasSubstr(cause));
    }
}

TEST_F(TuningCommand, EveryCommandRefusesALibraryOrTwiddlesThatContradictIt) {
    writeArray("a.npy", {64});
    for (const std::string command : {"transform", "transform --emit cpp", "spectrum", "spectrum --segment 8"}) {
        for (const auto& [options, cause] :
             {std::pair("--backend fftw", "the library is FFTW"), std::pair("--backend clfft", "the library is clFFT"),
              std::pair("--twiddles hardware", "the tuning 'tiled' uses tables")}) {
            const ProgramResult result = shell("fx " + command + " a.npy --tuning tiled " + options);
            EXPECT_EQ(result.status, 2) << command << ' ' << options;
            EXPECT_THAT(result.err, HasSubstr(cause)) << command;
        }
    }
    const ProgramResult folded = shell("fx spectrum a.npy --segment 8 --tuning tiled --backend tiled --json");
    EXPECT_EQ(folded.json()["backend"], "tiled");
}

TEST_F(TuningCommand, TwiddlesMayAgreeWithItOrBeTheDefault) {
    if (!isAvailable(Backend::VkFft))
        GTEST_SKIP() << "VkFFT is not in this build.";
    writeArray("a.npy", {8});
    for (const std::string twiddles : {"hardware", "table"}) {
        const ProgramResult result =
            transform("--json --precision single --tuning vkfft:hardware --twiddles " + twiddles);
        ASSERT_EQ(result.status, 0) << result.err;
        EXPECT_EQ(result.json()["tuning_id"], "vkfft:hardware");
    }
}

TEST_F(TuningCommand, AMemoryLimitThatIsTooLowIsNamed) {
    writeArray("a.npy", {512, 512});
    EXPECT_THAT(transform("--backend tiled --type c2c --memory-limit 1").err, HasSubstr("the memory limit is 1.0 MiB"));
}

TEST_F(TuningCommand, FftwGivesTheSameBitsOnceItHasBeenTimed) {
    // With wisdom, FFTW takes other algorithms than it would have guessed for most such lengths.
    for (const Index length : {500, 1080, 4096}) {
        writeArray("a.npy", {length});
        ASSERT_EQ(transform("--backend fftw --type c2c -o first.npy").status, 0);
        ASSERT_EQ(transform("--backend fftw --type c2c -o second.npy").status, 0);
        EXPECT_TRUE(contents("first.npy") == contents("second.npy")) << length;
    }
    EXPECT_NE(contents("cache/fftw-wisdom-single"), "missing");
}

} // namespace
} // namespace fftx
