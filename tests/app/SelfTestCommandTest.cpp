#include "support/Program.h"

#include <gmock/gmock.h>

namespace fftx {
namespace {

/// A seed that reaches the route on clFFT with few kernels to compile.
using RouteSeed = std::pair<const char*, int>;
class SelfTestOnClFft : public testing::TestWithParam<RouteSeed> {};

TEST_P(SelfTestOnClFft, Passes) {
    const auto [route, seed] = GetParam();
    const ProgramResult result = runProgram({"selftest", "--cases", "1", "--seed", std::to_string(seed), "--json"});
    ASSERT_EQ(result.status, 0) << result.out << result.err;
    EXPECT_EQ(result.json()["routes"], (nlohmann::json{{route, 1}}));
}

INSTANTIATE_TEST_SUITE_P(, SelfTestOnClFft,
                         testing::Values(RouteSeed{"native", 36}, RouteSeed{"looped", 58}, RouteSeed{"repacked", 41},
                                         RouteSeed{"split", 66}, RouteSeed{"chirp-z", 54}, RouteSeed{"streamed", 81}),
                         [](const auto& info) { return "Seed" + std::to_string(info.param.second); });

TEST(SelfTestCommand, RunsCasesInParallelAndRefusesNonsense) {
    const ProgramResult result =
        runProgram({"selftest", "--backend", "fftw", "--seed", "2", "--cases", "8", "--jobs", "2", "--json"});
    EXPECT_EQ(result.json()["passed"], 8) << result.err;
    EXPECT_EQ(runProgram({"selftest", "--cases", "0"}).status, 2);
    EXPECT_EQ(runProgram({"selftest", "--device", "abacus"}).status, 1);
}

TEST(SelfTestCommand, StartsManyWorkersAtOnce) {
    // The first seed has a backward output, on which FFTW's planner would recurse for ever.
    const ProgramResult result =
        runProgram({"selftest", "--backend", "fftw", "--seed", "9375", "--cases", "14", "--jobs", "14", "--json"},
                   {{"FFT_EXPLORER_NO_OPENCL", "1"}});
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(result.json()["passed"], 14);
}

} // namespace
} // namespace fftx
