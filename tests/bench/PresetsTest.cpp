#include "bench/FakeDevice.h"
#include "core/DTypes.h"
#include "core/Spec.h"

#include <gmock/gmock.h>

#include <set>

namespace fftx {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;

std::vector<std::string> plannedLabels(const SweepRequest& request) {
    std::vector<std::string> labels;
    for (const BenchRow& row : plannedRows(request, FakeDevice().hardware))
        labels.push_back(row.label);
    return labels;
}

std::set<std::string> plannedTargets(const SweepRequest& request, const Inventory& inventory) {
    std::set<std::string> targets;
    for (const BenchRow& row : plannedRows(request, inventory))
        targets.insert(row.backendName() + "/" + row.device);
    return targets;
}

TEST(BenchPresets, LayoutsCoverEveryCombinationOnce) {
    const std::vector<std::string> labels = plannedLabels({.preset = Preset::Layouts});
    // 2 + 6 ordered pairs of axes, 4 pairs of orders, 2 placements and 2 precisions.
    EXPECT_EQ(labels.size(), 128U);
    EXPECT_EQ(std::set(labels.begin(), labels.end()).size(), 128U);
    EXPECT_THAT(labels, IsSupersetOf({"c2c single 1024x1024 axes 1,0 F to C in place",
                                      "c2c double 4x1024x1024 axes 2,1 C to F"}));
}

TEST(BenchPresets, RandomShapesAreFortyOfEveryKindWithinTheirSizes) {
    for (const std::uint64_t seed : {1, 2}) {
        const std::vector<BenchRow> rows =
            plannedRows({.preset = Preset::Random, .backends = {Backend::Auto}, .seed = seed}, FakeDevice().hardware);
        ASSERT_EQ(rows.size(), 40U);
        std::set<std::size_t> ranks;
        for (const BenchRow& row : rows) {
            const Index mebibytes = elementCount(row.spec.inputShape()) * elementBytes(row.spec.inputType()) >> 20;
            EXPECT_TRUE(mebibytes >= 16 && mebibytes <= 512) << row.label;
            ranks.insert(row.spec.axes.size());
        }
        EXPECT_THAT(ranks, ElementsAre(1, 2, 3));
    }
    const std::vector<std::string> labels = plannedLabels({.preset = Preset::Random});
    EXPECT_THAT(labels, Contains(testing::MatchesRegex("c2r .* in place")));
    EXPECT_THAT(labels, Contains(HasSubstr("double")));
    EXPECT_NE(labels, plannedLabels({.preset = Preset::Random, .seed = 2}));
}

TEST(BenchPresets, RandomShapesAddNoScaleOrCopyToCuFftsTime) {
    for (const BenchRow& row :
         plannedRows({.preset = Preset::Random, .backends = {Backend::Auto}}, FakeDevice().hardware)) {
        TransformSpec spec = row.spec;
        spec.norm = settingsFromTexts(row.settings).transform.norm;
        EXPECT_EQ(normScale(spec), 1) << row.label;
        EXPECT_TRUE(spec.kind != Kind::C2R || row.placement == Placement::InPlace) << row.label;
    }
}

TEST(BenchPresets, SettingsNarrowAPreset) {
    const Settings settings = settingsFromTexts({{"shape", "4x6x8"},
                                                 {"axes", "0,1,2"},
                                                 {"precision", "double"},
                                                 {"order", "F"},
                                                 {"out-order", "F"},
                                                 {"placement", "in"}});
    const std::vector<std::string> labels = plannedLabels({.preset = Preset::Layouts, .settings = settings});
    EXPECT_EQ(labels.size(), 6U);
    EXPECT_EQ(labels.back(), "c2c double 4x6x8 axes 2,1,0 F to F in place");
    EXPECT_THAT(unusedSettingWarnings({.preset = Preset::Layouts, .settings = settings}), ElementsAre());
    EXPECT_THAT(unusedSettingWarnings({.preset = Preset::Peers, .settings = settings}),
                ElementsAre(HasSubstr("--shape"), HasSubstr("--axes")));
}

TEST(BenchPresets, VolumesAreFiveSidesByFiveBatchesBothWays) {
    const std::vector<std::string> labels = plannedLabels({.preset = Preset::Volumes});
    EXPECT_EQ(labels.size(), 50U);
    EXPECT_EQ(labels.front(), "r2c single 8 of 32x32x32");
    EXPECT_EQ(labels.back(), "c2r single 24 of 256x256x256");
}

TEST(BenchPresets, PeersAreTheTwelveCases) {
    EXPECT_THAT(plannedLabels({.preset = Preset::Peers, .backends = {Backend::Auto}}),
                ElementsAre("c2c single 1024x1024", "c2c single 4 of 1024x1024", "c2c double 4 of 1024x1024",
                            "r2c single 24 of 64x64x64", "r2c single 24 of 96x96x96", "r2c single 24 of 128x128x128",
                            "r2c single 8 of 256x256x256", "c2c single 16384 of 4096", "c2c single 16777216",
                            "c2c single 4096x4096", "r2c single 8 of 1080x1920", "c2c single 16384 of 1009"));
}

TEST(BenchPresets, SizesVaryTheAwkwardAxisAndKeepTheRest) {
    const Settings settings = settingsFromTexts({{"shape", "3x103x64"}, {"axes", "1,2"}});
    EXPECT_THAT(plannedLabels({.preset = Preset::Sizes, .settings = settings}),
                IsSupersetOf({"r2c single 3 of 103x64", "r2c single 3 of 104x64", "r2c single 3 of 112x64",
                              "r2c single 3 of 128x64", "r2c single 3 of 65536x64"}));
    EXPECT_THAT(plannedLabels({.preset = Preset::Sizes, .settings = settingsFromTexts({{"shape", "30x30"}})}),
                Contains("r2c single 32x32"));
}

TEST(BenchPresets, BatchesIncludeTheUsersOwn) {
    const Settings settings = settingsFromTexts({{"shape", "16x3x8"}, {"axes", "0,2"}});
    EXPECT_THAT(plannedLabels({.preset = Preset::Batches, .settings = settings}),
                IsSupersetOf({"r2c single 16x8", "r2c single 3 of 16x8", "r2c single 131072 of 16x8"}));
}

TEST(BenchPresets, CurrentRunsOnEveryDeviceWithEveryLibraryThatCan) {
    const SweepRequest request{.settings = settingsFromTexts({{"shape", "8"}})};
    Inventory inventory = FakeDevice().hardware;
    EXPECT_THAT(plannedTargets(request, inventory),
                ElementsAre("Direct DFT/Fake CPU", "Direct DFT/Fake GPU", "FFTW/Fake processor", "Fastest/Fake CPU",
                            "Fastest/Fake GPU", "Tiled/Fake CPU", "Tiled/Fake GPU", "VkFFT/Fake CPU", "VkFFT/Fake GPU",
                            "clFFT/Fake CPU", "clFFT/Fake GPU", "cuFFT/Fake GPU"));
    inventory.devices.clear();
    for (BackendInfo& library : inventory.backends)
        library.problem = library.backend == Backend::Fftw ? "" : "There is no device.";
    EXPECT_THAT(plannedTargets(request, inventory), ElementsAre("FFTW/Fake processor"));
    EXPECT_THAT(plannedTargets({.preset = Preset::Volumes}, inventory), ElementsAre("FFTW/Fake processor"));
}

TEST(BenchPresets, TwoCardsOfOneModelStayApart) {
    Inventory inventory = FakeDevice().hardware;
    inventory.devices[0].name = "Fake GPU";
    EXPECT_THAT(plannedTargets({.preset = Preset::Volumes, .onAllDevices = true}, inventory),
                ElementsAre("clFFT/Fake GPU #0", "clFFT/Fake GPU #1"));
}

TEST(BenchPresets, RangesIncludeTheirEnds) {
    EXPECT_THAT(parseSweepValues("5:7, 64:256:x2,10:30:10,6"), ElementsAre(5, 6, 7, 10, 20, 30, 64, 128, 256));
    for (const char* text : {"0", "9:3", "1:9:0", "1:9:x1", "1:2:3:4", "1,,2", "ten", "1:1000000000", "99999999999"})
        EXPECT_THROW(parseSweepValues(text), Error) << text;
}

} // namespace
} // namespace fftx
