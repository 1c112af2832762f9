#include "formats/Load.h"
#include "formats/Save.h"
#include "support/Oracle.h"
#include "support/Program.h"

#include <QTemporaryDir>
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <limits>

namespace fftx {
namespace {

using testing::HasSubstr;

class TransformCommand : public testing::Test {
protected:
    std::string pathOf(const char* name) const { return m_folder.filePath(name).toStdString(); }

    /// Transforms the values into out.npy.
    ProgramResult transform(const Array& values, std::vector<std::string> arguments = {},
                            std::map<std::string, std::string> environment = {}) const {
        saveNpy(pathOf("in.npy"), values);
        arguments.insert(arguments.begin(), {"transform", pathOf("in.npy"), "-o", pathOf("out.npy"), "--json"});
        environment["FFT_EXPLORER_CACHE"] = pathOf("cache");
        return runProgram(arguments, environment);
    }

    Array saved() const {
        Settings settings;
        settings.source.path = pathOf("out.npy");
        return Loader().job(settings).data.values;
    }

    std::map<std::string, std::string> withoutOpenCl() const {
        std::filesystem::create_directory(pathOf("no-drivers"));
        return {{"OCL_ICD_VENDORS", pathOf("no-drivers")}, {"OCL_ICD_FILENAMES", ""}};
    }

    const Array eight = seededNoise(DType::Complex64, {8});

private:
    QTemporaryDir m_folder;
};

TEST_F(TransformCommand, ReportsEveryPromisedKeyUnderAGermanLocale) {
    const ProgramResult result = transform(eight, {}, {{"LC_ALL", "de_DE.UTF-8"}});
    ASSERT_EQ(result.status, 0) << result.err;
    const nlohmann::json json = result.json();
    for (const char* key :
         {"/shape/0", "/output_shape/0", "/time_ms/plan", "/time_ms/upload", "/time_ms/transform", "/time_ms/download",
          "/gflops", "/fftw/transform_ms", "/fftw/threads", "/error/relative_l2", "/error/max_abs", "/error/limit"})
        EXPECT_GT(json.at(nlohmann::json::json_pointer(key)).get<double>(), 0) << key;
    EXPECT_EQ(json["backend"], "clfft");
    EXPECT_EQ(json["route"], "native");
    EXPECT_EQ(json["error"]["pass"], true);
    EXPECT_THAT(json["fftw"]["planner"].get<std::string>(), HasSubstr("MEASURE"));
    EXPECT_TRUE(json["device"].is_string() && json["warnings"].empty());
    EXPECT_TRUE(meetsLimit(saved(), directDft(eight, {{8}}), {{8}}));
}

TEST_F(TransformCommand, SavesWhatNumPyWouldReturn) {
    const Array values = seededNoise(DType::Complex128, {5, 9, 4}, 1, Order::F);
    const ProgramResult result =
        transform(values, {"--backend", "fftw", "--slice", "1:4,::-2", "--axes", "-1,-2", "--type", "c2r", "--length",
                           "9", "--norm", "ortho", "--out-order", "C", "--placement", "in", "--no-check"});
    ASSERT_EQ(result.status, 0) << result.err;
    const TransformSpec spec{{3, 9, 4}, {2, 1}, Kind::C2R, Direction::Inverse, Precision::Double, Norm::Ortho};
    EXPECT_EQ(saved().dtype(), DType::Float64);
    EXPECT_TRUE(meetsLimit(saved(), directDft(values.sliced({{1, 4}, {{}, {}, -2}}), spec), spec));
}

TEST_F(TransformCommand, LeavesTheOutputAloneWhenItFails) {
    saveNpy(pathOf("out.npy"), eight);
    for (const auto& [arguments, status] : std::map<std::vector<std::string>, int>{{{"--axes", "1"}, 2},
                                                                                   {{"--axes", "0,-1"}, 2},
                                                                                   {{"--type", "r2c"}, 2},
                                                                                   {{"--norm", "none"}, 2},
                                                                                   {{"--pad", "4000000000000"}, 1},
                                                                                   {{"--device", "abacus"}, 1},
                                                                                   {{"--pre", "v +;"}, 1}}) {
        const ProgramResult result = transform(eight, arguments);
        EXPECT_EQ(result.status, status) << arguments[0] << ": " << result.err;
        EXPECT_NE(result.err, "");
        EXPECT_EQ(relativeError(saved(), eight), 0);
    }
}

TEST_F(TransformCommand, NamesNanAndEndsWithStatusThree) {
    eight.at<std::complex<float>>({2}) = std::numeric_limits<float>::quiet_NaN();
    const ProgramResult result = transform(eight, {"--backend", "fftw"});
    EXPECT_EQ(result.status, 3);
    EXPECT_THAT(result.err, HasSubstr("1 NaN"));
    EXPECT_EQ(result.json()["error"]["pass"], false);
}

TEST_F(TransformCommand, FallsBackOnFftwWithANoticeOnlyWhereNoLibraryWasChosen) {
    const ProgramResult result = transform(eight, {}, withoutOpenCl());
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(result.json()["backend"], "fftw");
    EXPECT_THAT(result.err, HasSubstr("driver"));
    EXPECT_EQ(transform(eight, {"--backend", "clfft"}, withoutOpenCl()).status, 1);
    EXPECT_EQ(transform(eight, {"--pre", "v *= 2;"}, withoutOpenCl()).status, 1);
    const ProgramResult devices = runProgram({"devices", "--json"}, withoutOpenCl());
    EXPECT_EQ(devices.status, 0);
    EXPECT_TRUE(devices.json()["devices"].empty());
}

TEST_F(TransformCommand, SurvivesCodeThatCrashes) {
    const ProgramResult result =
        transform(eight, {"--backend", "direct", "--pre", "*(volatile __global float*)(size_t)(8 * i0 + 8) = v.x;"});
    EXPECT_EQ(result.status, 1);
    EXPECT_NE(result.err, "");
    EXPECT_FALSE(std::filesystem::exists(pathOf("out.npy")));
}

TEST_F(TransformCommand, KeepsClFftFromItsOwnDiskCache) {
    std::filesystem::create_directory(pathOf("clfft"));
    EXPECT_EQ(transform(eight, {"--no-check"}, {{"CLFFT_CACHE_PATH", pathOf("clfft")}}).status, 0);
    EXPECT_TRUE(std::filesystem::is_empty(pathOf("clfft")));
}

TEST_F(TransformCommand, AutoNamesItsWinnerAndRemembersIt) {
    const ProgramResult first = transform(eight, {"--backend", "auto"});
    ASSERT_EQ(first.status, 0) << first.err;
    EXPECT_THAT(first.json()["backend"].get<std::string>(), testing::AnyOf("clfft", "vkfft", "tiled"));
    EXPECT_THAT(first.err, HasSubstr("Tuning"));
    const ProgramResult second = transform(eight, {"--backend", "auto"});
    EXPECT_THAT(second.err, Not(HasSubstr("Tuning")));
    EXPECT_EQ(second.json()["backend"], first.json()["backend"]);
    EXPECT_EQ(second.json()["tuning"], first.json()["tuning"]);
}

TEST(DevicesCommand, DescribesAUsableDevice) {
    const ProgramResult result = runProgram({"devices", "--json"});
    ASSERT_EQ(result.status, 0) << result.err;
    const nlohmann::json device = result.json()["devices"].at(0);
    EXPECT_GT(device["compute_units"].get<int>(), 0);
    EXPECT_GE(device["memory_bytes"].get<Index>(), device["max_allocation_bytes"].get<Index>());
    EXPECT_EQ(device["usable"], true);
}

TEST_F(TransformCommand, ValuesWhoseSumsOverflowSinglePrecisionGetDouble) {
    const std::vector<float> values(1024, 0x1p125F);
    ASSERT_EQ(transform(Array::wrap(values.data(), {1024}), {"--backend", "fftw"}).status, 0);
    EXPECT_EQ(Loader().load({{.path = pathOf("out.npy")}}).data.values.value({0}), 0x1p135);
}

} // namespace
} // namespace fftx
