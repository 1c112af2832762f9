#include "core/Layouts.h"
#include "products/ProductStore.h"
#include "scene/PlotPlans.h"
#include "support/ComputedResults.h"

#include <gmock/gmock.h>

#include <numbers>

// Parseval's theorem and the projection-slice theorem, as the plots show them.
namespace fftx {
namespace {

PlanPointer theoremPlan(const Result& result, const SettingTexts& texts, PlotKind kind) {
    return planPlot(kind, Scene(result, settingsFromTexts(texts).view));
}

std::vector<double> drawnValuesOf(const Layer& layer) {
    const Array row =
        ProductStore().answer({layer.source.product, wholeRequest(layer.source.section, layer.quantity)}).values;
    std::vector<double> values(row.size());
    for (Index i = 0; i < row.size(); ++i)
        values[i] = row.value({0, i}).real() * layer.factor;
    return values;
}

TEST(Energy, BothSumsAreThatOfThePreparedSamples) {
    const std::vector<std::pair<Dataset, SettingTexts>> cases{
        {signalOf("noise", {16}), {}},
        {signalOf("noise", {15}), {{"norm", "ortho"}}},
        {signalOf("noise", {16}), {{"type", "c2c"}, {"norm", "forward"}}},
        {signalOf("noise:complex=1", {12}), {{"window", "hann"}, {"pad", "31"}}},
        {signalOf("noise", {40}), {{"segment", "16"}, {"window", "hann"}, {"detrend", "mean"}}},
        {signalOf("noise", {6, 8}), {{"pad", "9x10"}}},
        {signalOf("noise", {6, 7}), {{"axes", "1,0"}}}};
    for (const auto& [data, texts] : cases) {
        Result result = resultOf(data, texts);
        double expected = 0;
        Shape position(result.input.rank());
        do
            expected += std::norm(result.input.value(position));
        while (advance(position, result.input.shape()));
        // The second time, as for a figure without the input plot.
        for (int pass = 0; pass < 2; ++pass, result.input = {}) {
            const PlanPointer plan = theoremPlan(result, {{"energy", "true"}}, PlotKind::Magnitude);
            const Array sums = ProductStore().answer({plan->gauges.at(0).product}).values;
            for (const Index side : {0, 1})
                EXPECT_NEAR(sums.value({side}).real(), expected, 1e-12 * expected) << testing::PrintToString(texts);
        }
    }
}

TEST(Energy, EachChannelAndEachSideIsReadByItself) {
    Dataset data = plainDataset(Array::zeros(DType::Float64, {8, 2}));
    data.values.at<double>({1, 0}) = 2;
    data.values.at<double>({5, 1}) = 3;
    data.channelAxis = 1;
    data.unit = "V";
    Result result = resultOf(data);
    result.output.at<std::complex<double>>({0, 1}) = 7; // Its square was 9, and is now 40 more.
    const PlanPointer plan = theoremPlan(result, {{"energy", "true"}}, PlotKind::Magnitude);
    std::vector<std::string> values;
    for (const Gauge& gauge : plan->gauges) {
        for (const GaugeReading& reading : gauge.show(ProductStore().answer({gauge.product}).values, {}).readings)
            values.push_back(reading.value);
    }
    EXPECT_THAT(values, testing::ElementsAre("4 V²", "4 V²", "9 V²", "14 V²"));
}

TEST(Projection, OfAGaussianIsItsIntegralAlongTheRaysAtAnyAngleAndPixelShape) {
    constexpr double sigma = 6;
    constexpr double offsetX = 5;
    constexpr double offsetY = -8;
    for (const double rowStep : {1.0, 2.0}) {
        Dataset data = plainDataset(Array::uninitialized(DType::Float64, {75, 80}));
        data.axes[0].step = rowStep;
        Shape at(2);
        do {
            const double x = static_cast<double>(at[1] - 40) - offsetX;
            const double y = static_cast<double>(at[0] - 37) * rowStep - offsetY;
            data.values.at<double>(at) = std::exp(-(x * x + y * y) / (2 * sigma * sigma));
        } while (advance(at, data.values.shape()));
        const Result result = resultOf(data);
        const double peak = sigma * std::sqrt(2 * std::numbers::pi / rowStep);
        for (const int degrees : {0, 17, 45, 90, 120, -160}) {
            const PlanPointer plan =
                theoremPlan(result, {{"profile-angle", std::to_string(degrees)}}, PlotKind::Projection);
            const double radians = degrees * std::numbers::pi / 180;
            const std::vector<double> sums = drawnValuesOf(plan->layers.at(0));
            for (std::size_t i = 0; i < sums.size(); ++i) {
                const double s =
                    plan->x.valueAt(static_cast<double>(i)) - offsetX * std::cos(radians) - offsetY * std::sin(radians);
                ASSERT_NEAR(sums[i], peak * std::exp(-s * s / (2 * sigma * sigma)), 1e-3 * peak) << degrees;
            }
        }
    }
}

TEST(Projection, ItsTransformIsTheLineProfileWhereThatRunsThroughBins) {
    const std::vector<SettingTexts> views{{{"profile-angle", "0"}, {"linear", "true"}},
                                          {{"profile-angle", "45"}, {"scale", "psd"}},
                                          {{"profile-angle", "90"}, {"scale", "amplitude"}, {"window", "hann"}},
                                          {{"profile-angle", "135"}, {"norm", "ortho"}}};
    for (SettingTexts texts : views) {
        texts.emplace_back("view", "projection,profile");
        for (const char* generator : {"noise", "noise:complex=1"}) {
            const PlanPointer plan =
                theoremPlan(resultOf(signalOf(generator, {12, 12}), texts), texts, PlotKind::Profile);
            EXPECT_THAT(drawnValuesOf(plan->layers.at(1)),
                        testing::Pointwise(testing::DoubleNear(1e-9), drawnValuesOf(plan->layers.at(0))));
        }
    }
}

TEST(Projection, TheProfileAndTheRadialAverageOpenOnTheBand) {
    const Result result = resultOf(signalOf("disc", {64, 64}));
    for (const PlotKind kind : {PlotKind::Profile, PlotKind::Radial}) {
        const PlotAxis x = theoremPlan(result, {{"band", "0.1,0.3"}, {"profile-angle", "30"}}, kind)->x;
        EXPECT_NEAR(x.valueAt(x.home.low), 0.1, 1e-12);
        EXPECT_NEAR(x.valueAt(x.home.high), 0.3, 1e-12);
    }
}

} // namespace
} // namespace fftx
