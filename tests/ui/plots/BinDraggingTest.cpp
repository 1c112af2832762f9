#include "../shell/WindowTest.h"
#include "PlotDriver.h"
#include "documents/CopyAs.h"

#include <numbers>

namespace fftx {
namespace {

class BinDragging : public WindowTest {
protected:
    /// Drags the bin at this position to shares of the plot's height, and expects it there while it is held.
    void expectToFollow(const char* name, double position, const std::vector<double>& shares) {
        awaitPicture();
        const PlotDriver plot(*m_window, name);
        const double place = plot.picture().plan->x.placeOf(position);
        const Interval values = plot.geometry().vertical;
        QPointF pointer = plot.at(place);
        plot.press(pointer);
        for (const double share : shares) {
            pointer = plot.at(place, values.low + share * values.size());
            plot.move(pointer);
            awaitPicture();
            const std::vector<CurvePoint>& points = plot.picture().curves.back().points;
            const auto bin = std::ranges::find(points, place, &CurvePoint::place);
            ASSERT_NE(bin, points.end());
            EXPECT_NEAR(plot.at(place, bin->high).y(), pointer.y(), 0.5) << name << " at " << share;
        }
        plot.release(pointer);
    }

    void change(const SettingTexts& texts) {
        workspace().edit("Change", [&](Settings& settings) {
            settings = m_start;
            for (const auto& [name, text] : texts)
                settingField(name).set(settings, text);
        });
    }

    Settings m_start;
};

TEST_F(BinDragging, TheBinStaysUnderThePointerOnEveryScale) {
    launch({{"generate", "noise"},
            {"shape", "32"},
            {"rate", "100"},
            {"value-unit", "V"},
            {"drag-bins", "true"},
            {"view", "magnitude,phase"}});
    m_start = settings();
    const std::vector<std::pair<SettingTexts, double>> cases{
        {{}, 5},
        {{{"linear", "true"}, {"norm", "ortho"}}, 5},
        {{{"scale", "amplitude"}, {"linear", "true"}, {"frequency-axis", "log"}}, 3},
        {{{"scale", "psd"}, {"roll", "3"}}, 7},
        {{{"scale", "power"}, {"linear", "true"}, {"type", "c2c"}, {"phase-origin", "centre"}, {"roll", "1"}}, 11},
        {{{"decibels", "dbm"}, {"generate", "noise:complex=1"}, {"raw-order", "true"}}, 27},
        {{{"generate", "pulse:width=5"}, {"shape", "31"}}, 3}};
    for (const auto& [texts, position] : cases) {
        SCOPED_TRACE(testing::PrintToString(texts));
        change(texts);
        expectToFollow("magnitude", position, {0.98, 0.6});
        expectToFollow("phase", position, {0.2, 0.7});
    }
    change({{"scale", "rms"}});
    expectToFollow("magnitude", 0, {0.5});
    expectToFollow("magnitude", 16, {0.5});
}

TEST_F(BinDragging, AFilesSignalFollowsInOneUndoStepAndSaysThatItWasEdited) {
    launch({{"file", writeCosine("tone.npy", 32, 3).toStdString()},
            {"window", "hann"},
            {"scale", "amplitude"},
            {"linear", "true"}});
    awaitPicture();
    click("drag-bins");
    awaitPicture();
    EXPECT_EQ(settings().prepare.window.kind, WindowKind::None);
    const PlotDriver plot(*m_window, "magnitude");
    plot.drag(plot.at(7, 0.1), plot.at(9, 0.5));
    awaitPicture();
    EXPECT_EQ(workspace().store().history().count(), 2);
    for (Index n = 0; n < 32; ++n) {
        const double turn = 2 * std::numbers::pi * static_cast<double>(n) / 32;
        EXPECT_NEAR(outcome().result.input.value({n}).real(), std::cos(3 * turn) + 0.5 * std::cos(7 * turn), 1e-5);
    }
    for (const char* name : {"input", "magnitude", "phase"})
        EXPECT_THAT(PlotDriver(*m_window, name).picture().plan->notes, testing::Contains("bins edited"));
    EXPECT_THAT(methodsSentence(settings(), outcome().result, {}, {}, {}),
                testing::HasSubstr("editing bins of their spectrum (bin 7 to amplitude 0.5)"));

    click("clear-bins");
    awaitPicture();
    EXPECT_LT(std::abs(outcome().result.output.value({7})), 1e-4);
    EXPECT_THAT(plot.picture().plan->notes, testing::Not(testing::Contains("bins edited")));
}

TEST_F(BinDragging, NothingIsSetWhereTheBinCouldNotFollowOrTheToolIsOff) {
    launch({{"generate", "noise"}, {"shape", "32"}, {"drag-bins", "true"}, {"view", "magnitude"}});
    m_start = settings();
    for (const auto& setting : SettingTexts{{"drag-bins", "false"},
                                            {"window", "hann"},
                                            {"pad", "64"},
                                            {"segment", "16"},
                                            {"detrend", "linear"},
                                            {"slice", "2:20"},
                                            {"slice", "::-1"}}) {
        change({setting});
        awaitPicture();
        const PlotDriver plot(*m_window, "magnitude");
        plot.drag(plot.at(4), plot.at(4) + QPointF(0, 30));
        EXPECT_TRUE(settings().source.editedBins.empty()) << setting.first;
    }
}

} // namespace
} // namespace fftx
