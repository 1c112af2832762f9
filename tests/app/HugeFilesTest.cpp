#include "app/CommandTest.h"
#include "formats/Load.h"

#include <fstream>

namespace fftx {
namespace {

using testing::HasSubstr;

class HugeFiles : public CommandTest {
protected:
    /// Zeros that take no room, and then these bytes.
    void writeSparse(const std::string& name, Index zeros, const std::string& end) const {
        std::ofstream(path(name), std::ios::binary).seekp(zeros) << end;
    }
    Array saved() const { return Loader().load({{path("out.npy")}}).data.values.copy(DType::Float64); }
};

TEST_F(HugeFiles, ACommandReachesTheEnd) {
    writeSparse("a.bin", (Index{1} << 27) + (1 << 20), "\x40");
    const std::string data = " a.bin --raw-type i8 --backend fftw --slice ::1048576 -o out.npy";
    ASSERT_EQ(shell("fx transform --no-check" + data).status, 0);
    EXPECT_EQ(Loader().load({{path("out.npy")}}).data.values.copy(DType::Complex128).at<std::complex<double>>({0}),
              64.0);
    ASSERT_EQ(shell("fx filter --lowpass 0.1 --excerpt-start 1048576" + data).status, 0);
    EXPECT_EQ(saved().shape(), Shape{129});
}

TEST_F(HugeFiles, WhatCannotFitIsRefusedButDescribedAndCanBeTakenInParts) {
    constexpr Index zeros = Index{1} << 42;
    writeSparse("a.bin", zeros, "\x01\x02");
    for (const std::string command :
         {"convert -o out.npy", "transform", "spectrum", "spectrum --excerpt-start 5",
          "spectrum --slice 5:", "spectrum --slice ::2", "plot -o out.png", "filter --lowpass 0.1 -o out.npy"}) {
        const ProgramResult result = shell("fx " + command + " a.bin --raw-type i8");
        EXPECT_EQ(result.status, 1) << command;
        EXPECT_THAT(result.err, HasSubstr("--excerpt-length")) << command;
    }
    EXPECT_EQ(shell("ls").out, "a.bin\n");

    const nlohmann::json info = shell("fx info a.bin --raw-type i8 --json").json();
    EXPECT_EQ(info["shape"][0], zeros + 2);
    EXPECT_FALSE(info.contains("excerpt"));
    ASSERT_EQ(shell("fx convert a.bin --raw-type i8 -o out.npy --excerpt-start " + std::to_string(zeros)).status, 0);
    EXPECT_EQ(saved().at<double>({1}), 2);
    EXPECT_EQ(
        shell("fx spectrum a.bin --raw-type i8 --backend fftw --excerpt-start 5 --slice 0:8 --json").json()["shape"][0],
        8);
}

TEST_F(HugeFiles, SecondDataLendsThePhaseOfTheSamePart) {
    writeSparse("a.f32", Index{4} << 40, std::string("\0\0\0\0\0\0\x80\x3f\0\0\0\0\0\0\0\0", 16));
    const ProgramResult result = shell("fx filter a.f32 --phase-from a.f32 --slice=-4: --backend fftw -o out.npy");
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_NEAR(saved().at<double>({1}), 1, 1e-6);
}

} // namespace
} // namespace fftx
