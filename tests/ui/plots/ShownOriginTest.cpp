#include "formats/Load.h"
#include "products/ProductStore.h"
#include "scene/PlotPlans.h"
#include "support/ComputedResults.h"

#include <gmock/gmock.h>

#include <numbers>

namespace fftx {
namespace {

using testing::Contains;
using testing::Not;

PlanPointer planUnder(PlotKind kind, const SettingTexts& texts, const Dataset& given = {}) {
    const Settings settings = settingsFromTexts(texts);
    const Dataset data = given.isNull() ? Loader().load(settings).data : given;
    return planPlot(kind, Scene(resultOf(data, texts), settings.view), {});
}

Array wholeLayer(const Layer& layer) {
    return ProductStore().answer({layer.source.product, wholeRequest(layer.source.section, layer.quantity)}).values;
}

TEST(CentredPhase, AGaussianGivesABellHoweverItIsTransformed) {
    const std::vector<SettingTexts> cases{{{"shape", "32"}},
                                          {{"shape", "33"}},
                                          {{"shape", "33"}, {"type", "c2c"}},
                                          {{"shape", "31"}, {"pad", "50"}},
                                          {{"shape", "33"}, {"unshift", "true"}},
                                          {{"shape", "32"}, {"roll", "16"}},
                                          {{"shape", "40"}, {"slice", "5:"}},
                                          {{"shape", "31x34"}},
                                          {{"shape", "32x33"}, {"roll", "16,0"}},
                                          {{"shape", "29x30x31"}}};
    for (SettingTexts texts : cases) {
        SCOPED_TRACE(testing::PrintToString(texts));
        const auto rank = static_cast<double>(std::ranges::count(texts.front().second, 'x') + 1);
        texts.emplace_back("generate", "gaussian:sigma=2.5");
        const PlanPointer plan = planUnder(PlotKind::Real, texts);
        const Array real = wholeLayer(plan->layers.front());
        const double top = std::pow(2.5 * std::sqrt(2 * std::numbers::pi), rank);
        double gap = 0;
        for (Index y = 0; y < real.shape()[0]; ++y) {
            for (Index x = 0; x < real.shape()[1]; ++x) {
                const double frequency =
                    std::hypot(plan->x.bins->frequencyAt(x), plan->isImage ? plan->y.bins->frequencyAt(y) : 0);
                const double bell = top * std::exp(-2 * std::pow(std::numbers::pi * 2.5 * frequency, 2));
                gap = std::max(gap, std::abs(real.value({y, x}) - bell));
            }
        }
        EXPECT_LT(gap, 1e-6 * top);
    }
}

TEST(CentredPhase, APulseGivesASincWhoseLobesDoNotFlicker) {
    const SettingTexts texts{{"generate", "pulse:width=7"}, {"shape", "101"}};
    const PlanPointer plan = planUnder(PlotKind::Phase, texts);
    EXPECT_THAT(plan->notes, Contains("about the centre"));
    const Array phase = wholeLayer(plan->layers.front());
    const Array real = wholeLayer(planUnder(PlotKind::Real, texts)->layers.front());
    for (Index bin = 1; bin <= 50; ++bin) {
        const double angle = std::numbers::pi * static_cast<double>(bin) / 101;
        const double sinc = std::sin(7 * angle) / std::sin(angle);
        EXPECT_NEAR(real.value({0, bin}).real(), sinc, 1e-5);
        EXPECT_NEAR(phase.value({0, bin}).real(), sinc < 0 ? std::numbers::pi : 0, 1e-4);
    }
}

TEST(CentredPhase, TheCursorOnTheMagnitudeTurnsABinAsThePhasePlotDoes) {
    const SettingTexts texts{{"generate", "polygon:diameter=7"}, {"shape", "13x15"}};
    const PlanPointer magnitude = planUnder(PlotKind::Magnitude, texts);
    const PlotSource bins = magnitude->layers.front().bins.value();
    const Array stored = wholeLayer({bins, Quantity::Phase});
    const Array shown = wholeLayer(planUnder(PlotKind::Phase, texts)->layers.front());
    for (const auto& [y, x] : {std::pair<Index, Index>(5, 9), {8, 4}}) {
        const std::complex<double> read =
            std::polar(1.0, stored.value({y, x}).real()) * magnitude->phaseTurn(bins.section, x, y);
        EXPECT_LT(std::abs(read - std::polar(1.0, shown.value({y, x}).real())), 1e-5);
    }
}

TEST(CentredPhase, WavesAndFilesCountFromTheStartUnlessAsked) {
    for (const char* wave : {"tone", "impulse", "noise", "gaussian+tone", "formula(sin(9*t))"})
        EXPECT_THAT(planUnder(PlotKind::Phase, {{"generate", wave}, {"shape", "16"}})->notes,
                    Not(Contains("about the centre")));
    const Dataset measured = signalOf("impulse:position=8", {16});
    const auto secondBin = [&](const char* origin) {
        return wholeLayer(planUnder(PlotKind::Real, {{"phase-origin", origin}}, measured)->layers[0]).value({0, 1});
    };
    EXPECT_EQ(secondBin("auto"), -1.0);
    EXPECT_EQ(secondBin("centre"), 1.0);
}

TEST(InputPlot, ShowsAFileAsMeasuredAndItsWindowOnRequest) {
    const Dataset ramp = signalOf("formula(10 + n)", {16});
    const auto inputPlot = [&](const char* view, const char* slice = "") {
        return planUnder(
            PlotKind::Input,
            {{"detrend", "mean"}, {"window", "hann"}, {"pad", "32"}, {"input-plot", view}, {"slice", slice}}, ramp);
    };
    const PlanPointer measured = inputPlot("auto");
    ASSERT_EQ(measured->layers.size(), 1U);
    EXPECT_EQ(measured->x.length, 16);
    EXPECT_EQ(measured->selectable.size(), 1U);
    EXPECT_EQ(wholeLayer(measured->layers[0]).value({0, 3}), 13.0);
    EXPECT_NEAR(wholeLayer(inputPlot("prepared")->layers[0]).value({0, 8}).real(), 0.5, 1e-12);

    const PlanPointer selected = inputPlot("window", "4:12");
    ASSERT_EQ(selected->layers.size(), 3U);
    EXPECT_EQ(wholeLayer(selected->layers[1]).value({0, 0}), 14.0);
    const Array outline = wholeLayer(selected->layers[2]);
    EXPECT_EQ(selected->layers[2].offset, 4);
    EXPECT_EQ(outline.size(), 8);
    EXPECT_NEAR(outline.value({0, 0}).real(), 10, 1e-12);
    EXPECT_NEAR(outline.value({0, 4}).real(), 25, 1e-12);
}

} // namespace
} // namespace fftx
