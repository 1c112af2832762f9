#include "pages/filter/FilterPage.h"
#include "ui/shell/WindowTest.h"

namespace fftx {
namespace {

class FilterViewTest : public WindowTest {
protected:
    void open(SettingTexts texts) {
        texts.insert(texts.end(), {{"generate", "pulse:width=9"}, {"shape", "128"}, {"rate", "128"}});
        launch(texts);
        m_window->showPage("filter");
        settle();
    }
    void settle() {
        ASSERT_TRUE(eventually([this] { return find<FilterPage>().presenter().isSettled(); })) << banner();
    }
    const Picture& pictureOf(const char* name) {
        settle();
        return *dynamic_cast<PlotCanvas&>(find(name)).picture();
    }
    /// At an offset from the kernel's centre.
    double shownWeight(int offset) {
        const std::vector<CurvePoint>& points = pictureOf("filter-kernel").curves.at(0).points;
        const auto point = std::ranges::find(points, 64 + offset, &CurvePoint::place);
        return point == points.end() ? NAN : point->high;
    }
};

TEST_F(FilterViewTest, TheKernelIsDrawnAndStaysInViewAsItGrows) {
    open({{"kernel", "box:3"}});
    EXPECT_NEAR(shownWeight(1), 1.0 / 3, 1e-6);
    EXPECT_EQ(shownWeight(2), 0);
    EXPECT_LT(pictureOf("filter-kernel").viewport.x.size(), 16);
    type("kernel-size", "41");
    EXPECT_NEAR(shownWeight(-20), 1.0 / 41, 1e-6);
    EXPECT_EQ(shownWeight(-21), 0);

    choose("kernel", "generated");
    type("kernel-generator", "formula(n)");
    type("kernel-size", "5");
    EXPECT_EQ(shownWeight(2), 4);
    choose("operation", "deconvolve");
    type("noise-ratio", "-40");
    EXPECT_EQ(settings().filter.noiseRatio, 1e-4);
    EXPECT_EQ(shownWeight(-1), 1);
    EXPECT_FALSE(find("method").isVisible());
}

TEST_F(FilterViewTest, TheViewChoosesThePlotsAndTheirLimits) {
    open({{"lowpass", "10.5"},
          {"filter-view", "spectrum,kernel,result"},
          {"band", "0,32"},
          {"range-low", "-7"},
          {"input-range", "-2,3"},
          {"input-span", "0.25,0.75"}});
    EXPECT_FALSE(find("filter-input").isVisible());
    EXPECT_FALSE(find("filter-difference").isVisible());
    EXPECT_EQ(pictureOf("filter-spectrum").viewport.x, (Interval{0, 32}));
    EXPECT_EQ(pictureOf("filter-spectrum").range.low, -7);
    EXPECT_EQ(pictureOf("filter-result").viewport.x, (Interval{32, 96}));
    EXPECT_EQ(pictureOf("filter-result").range, (Interval{-2, 3}));
    EXPECT_NEAR(shownWeight(0), 21.0 / 128, 1e-6) << "the mask keeps 21 of the 128 bins";

    workspace().edit({}, [](Settings& all) { all.view.scale = Scale::Psd; });
    EXPECT_NE(pictureOf("filter-spectrum").range.low, -7) << "that range is of another quantity";
}

TEST_F(FilterViewTest, APlainViewHasNoHandlesAndNoTimes) {
    open({{"lowpass", "10"}, {"plain", "true"}, {"hide-handles", "true"}});
    EXPECT_TRUE(dynamic_cast<MaskCanvas&>(find("filter-spectrum")).outline().handles.empty());
    choose("operation", "convolve");
    settle();
    EXPECT_EQ(label("filter-headline") + label("filter-origin"), "");
    EXPECT_FALSE(find("filter-chart").isVisible());
}

TEST_F(FilterViewTest, OneChangeOfTheGeneratorMakesOneSceneAndKeepsTheTemplate) {
    open({{"kernel", "generated:16:chirp"}, {"plain", "true"}, {"backend", "fftw"}});
    const FilterPresenter& presenter = find<FilterPage>().presenter();
    const Array before = presenter.job().operand;
    std::vector<PlanPointer> inputs{presenter.scene().plots.front().plan};
    const auto watch = QObject::connect(&workspace().runner(), &JobRunner::draftChanged, &presenter, [&] {
        if (presenter.scene().plots.front().plan != inputs.back())
            inputs.push_back(presenter.scene().plots.front().plan);
    });
    workspace().edit({}, [](Settings& all) { all.source.generator.parameters["width"] = 20; });
    settle();
    QObject::disconnect(watch);
    EXPECT_EQ(inputs.size(), 2U);
    EXPECT_TRUE(presenter.job().operand.isSameView(before));
}

} // namespace
} // namespace fftx
