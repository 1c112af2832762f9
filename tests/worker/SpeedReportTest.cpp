#include "backends/Registry.h"
#include "support/Program.h"
#include "worker/FaultFixture.h"
#include "worker/Protocol.h"

#include <cmath>
#include <fstream>

namespace fftx {
namespace {

using testing::HasSubstr;

/// The stand-in for the driver keeps its own log of launches, against which the program's list is checked.
class SpeedReport : public FaultFixture {
protected:
    SpeedReport() {
        setVariable("LD_PRELOAD", modulePath("SkippingDriver"));
        setVariable("FFTX_LAUNCH_LOG", pathOf("launches"));
    }

    static ProgramResult transform(const std::string& backend, std::vector<std::string> more) {
        more.insert(more.begin(),
                    {"transform", "--generate=noise:complex=1", "--shape=16x16", "--no-check", "--backend", backend});
        return runProgram(more);
    }

    std::vector<std::string> lastLaunches(std::size_t count) const {
        std::vector<std::string> names;
        std::ifstream log(pathOf("launches"));
        for (std::string name; std::getline(log, name);)
            names.push_back(name);
        names.erase(names.begin(), names.end() - static_cast<std::ptrdiff_t>(std::min(count, names.size())));
        return names;
    }
};

TEST_F(SpeedReport, ListsTheKernelsThatTheDriverGot) {
    for (const Backend backend : {Backend::ClFft, Backend::VkFft}) {
        if (!isAvailable(backend))
            continue;
        const ProgramResult result = transform(nameOf(backend), {"--json"});
        ASSERT_EQ(result.status, 0) << result.err;
        const nlohmann::json report = result.json();
        std::vector<std::string> names;
        for (const nlohmann::json& kernel : report["kernels"]) {
            names.push_back(kernel["name"]);
            EXPECT_GT(kernel["ms"].get<double>(), 0);
            EXPECT_EQ(kernel["global_size"].at(0).get<Index>() % kernel["local_size"].at(0).get<Index>(), 0);
        }
        EXPECT_GE(names.size(), 2U) << "Each axis has a kernel.";
        EXPECT_EQ(names, lastLaunches(names.size()));

        const double ms = report["time_ms"]["transform"];
        EXPECT_DOUBLE_EQ(report["bandwidth_gbs"].get<double>(), 2 * 16 * 16 * 8 / ms / 1e6);
        EXPECT_DOUBLE_EQ(report["copies"].get<double>(), ms / report["time_ms"]["copy"].get<double>());
        EXPECT_TRUE(report["floor"].is_null());
        Index bytes = 0;
        for (const nlohmann::json& part : report["memory"])
            bytes += part.get<Index>();
        EXPECT_EQ(bytes, report["memory_bytes"].get<Index>());
    }
}

TEST_F(SpeedReport, TheTextSaysItToo) {
    const std::string text = transform("clfft", {}).out;
    for (const char* words : {"GB/s", "input 2.0 KiB, output 2.0 KiB", "fft_fwd", "\nWhy "})
        EXPECT_THAT(text, HasSubstr(words));
    const std::string ofFftw = transform("fftw", {}).out;
    EXPECT_THAT(ofFftw, testing::AllOf(HasSubstr("GB/s"), testing::Not(HasSubstr("Kernels"))));
    EXPECT_THAT(text + ofFftw, testing::Not(HasSubstr("device copies"))) << "Both ran on a processor.";
}

TEST_F(SpeedReport, DevicesAreMeasuredOnlyOnRequest) {
    const nlohmann::json listed = runProgram({"devices", "--json"}).json()["devices"].at(0);
    EXPECT_TRUE(listed["measured"].is_null());
    EXPECT_THAT(lastLaunches(1), testing::IsEmpty());
    EXPECT_GE(listed["max_work_item_sizes"].size(), 3U);
    EXPECT_THAT(listed["extensions"].get<std::vector<std::string>>(),
                testing::Contains("cl_khr_byte_addressable_store"));
    EXPECT_EQ(runProgram({"devices", "--device=0"}).status, 2);

    const ProgramResult result = runProgram({"devices", "--measure", "--device=0", "--memory-limit=2", "--json"});
    ASSERT_EQ(result.status, 0) << result.err;
    const nlohmann::json measured = result.json()["devices"].at(0)["measured"];
    EXPECT_EQ(measured["buffer_bytes"], 1 << 20);
    for (const char* key : {"copy_gbs", "upload_gbs", "download_gbs", "single_gflops"})
        EXPECT_GT(measured[key].get<double>(), 0) << key;
}

TEST_F(SpeedReport, ADriverThatSkipsWorkGetsNoPeak) {
    setVariable("FFTX_SKIPPED_KERNELS", "multiplyAdd");
    const ProgramResult result = runProgram({"devices", "--measure", "--device=0", "--memory-limit=2"});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("wrong values"));
}

TEST(SpeedReplies, ImpossibleOnesAreRefused) {
    const auto received = []<class Value>(const Value& value) {
        return Decoder(Encoder(value).bytes, {}, "gpu-box").whole<Value>();
    };
    const auto withLaunch = [&](const Launch& launch) { return received(ProfileReport{{launch}}); };
    EXPECT_EQ(withLaunch({.name = "fft", .globalSize = {64}, .localSize = {8}}).launches.at(0).localSize, Shape{8});
    EXPECT_THROW(withLaunch({.globalSize = {64}, .localSize = {0}}), MalformedMessage);
    EXPECT_THROW(withLaunch({.globalSize = {64, 2}, .localSize = {8}}), MalformedMessage);
    EXPECT_THROW(withLaunch({.count = 0}), MalformedMessage);
    EXPECT_THROW(withLaunch({.ms = NAN}), MalformedMessage);
    EXPECT_THROW(received(ProfileReport{std::vector<Launch>(1000)}), MalformedMessage);
    EXPECT_THROW(received(ProfileReport{.memory = {.input = -1}}), MalformedMessage);
    EXPECT_EQ(received(DeviceRates{"GPU", 16, 1, 1, 1, 1}).device, "GPU on gpu-box");
    EXPECT_THROW(received(DeviceRates{"GPU", 16, 0, 1, 1, 1}), MalformedMessage);
}

} // namespace
} // namespace fftx
