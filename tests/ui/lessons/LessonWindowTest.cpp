#include "canvas/PlotCanvas.h"
#include "lessons/BuiltInLessons.h"
#include "pages/filter/FilterPage.h"
#include "ui/shell/WindowTest.h"

#include <QApplication>
#include <QMenu>

namespace fftx {

using testing::HasSubstr;

class Teaching : public WindowTest {
protected:
    void openLesson(int index) { find<QMenu>("lessons").actions().at(index)->trigger(); }
    void awaitStep() {
        ASSERT_TRUE(eventually([this] { return !m_window->lessons().isPreparing(); }));
        awaitPicture();
        if (const auto& filter = find<FilterPage>(); filter.isVisible()) {
            ASSERT_TRUE(eventually([&] { return filter.presenter().isSettled() || !banner().empty(); }));
        }
    }
};

TEST_F(Teaching, EveryStepShowsItsPictureWithNoMessage) {
    launch();
    for (const Lesson& lesson : builtInLessons()) {
        // These name an OpenCL library, and would spend the test's time compiling.
        if (lesson.steps.front().settings.device.backend)
            continue;
        m_window->lessons().open(lesson);
        for (const LessonStep& step : lesson.steps) {
            awaitStep();
            EXPECT_EQ(label("lesson-text"), step.text);
            EXPECT_EQ(banner(), "") << step.text;
            EXPECT_EQ(workspace().pin().outcome().has_value(), step.pinned.has_value()) << step.text;
            EXPECT_EQ(m_window->pageName().toStdString(), step.page.empty() ? "explore" : step.page);
            EXPECT_THAT(m_window->grid().shownPlots(), testing::IsSupersetOf(step.settings.view.plots)) << step.text;
            if (&step != &lesson.steps.back())
                click("lesson-next");
        }
        EXPECT_FALSE(find("lesson-next").isEnabled());
    }
}

TEST_F(Teaching, ControlsPinAndUndoWorkOnTheOrdinarySettings) {
    launch();
    const Settings before = settings();
    openLesson(1);
    type("lesson-control-0", "12");
    awaitStep();
    EXPECT_NEAR(std::abs(outcome().result.output.value({12})), 64, 1e-9);

    press(Qt::ALT | Qt::Key_Right);
    press(Qt::ALT | Qt::Key_Right);
    awaitStep();
    EXPECT_EQ(workspace().pin().outcome().value().settings.prepare.window.kind, WindowKind::None);
    EXPECT_EQ(workspace().pin().traces().at(0).name, "No window");
    choose("lesson-control-0", "flattop");
    EXPECT_EQ(settings().prepare.window.kind, WindowKind::FlatTop);
    click("lesson-reset");
    awaitStep();
    EXPECT_EQ(settings().prepare.window.kind, WindowKind::Hann);

    click("lesson-close");
    EXPECT_FALSE(find("lesson-bar").isVisible());
    EXPECT_FALSE(workspace().pin().outcome());
    workspace().store().history().setIndex(0);
    EXPECT_EQ(settings(), before);
}

TEST_F(Teaching, ALecturersFileOpensAndGivesTheLibraryBack) {
    writeCosine("tone.npy", 32, 3);
    launch();
    dropFile(writeFile("mine.fftlesson", R"({"format": "fft-explorer lesson", "version": 1, "title": "<b>Mine",
        "settings": {"file": "tone.npy"},
        "steps": [{"text": "One"}, {"text": "Two", "settings": {"backend": "vkfft"}}]})"));
    awaitStep();
    EXPECT_THAT(label("lesson-title"), HasSubstr("<b>Mine"));
    EXPECT_NEAR(outcome().result.output.value({3}).real(), 16, 1e-12);
    click("lesson-next");
    EXPECT_EQ(settings().device.backend, Backend::VkFft);
    click("lesson-close");
    EXPECT_EQ(settings().device.backend, Backend::Fftw);
}

TEST_F(Teaching, PresentingIsDrivenByTheArrowKeys) {
    launch();
    const QFont font = QApplication::font();
    openLesson(1);
    press(Qt::Key_F11);
    EXPECT_TRUE(m_window->isFullScreen());
    EXPECT_FALSE(find("side-bar").isVisible());
    EXPECT_TRUE(eventually([&] { return m_window->grid().font().pointSizeF() > font.pointSizeF(); }));

    for (int count = 0; count < 5; ++count)
        press(Qt::Key_Up);
    EXPECT_EQ(settings().source.generator.parameters.at("frequency"), 10.5);
    press(Qt::Key_Right);
    press(Qt::Key_PageDown);
    press(Qt::Key_Left);
    EXPECT_THAT(label("lesson-title"), HasSubstr("2 of 5"));
    press(Qt::Key_F9);
    EXPECT_TRUE(find("side-bar").isVisible()) << "The menus' shortcuts must go on working.";

    press(Qt::Key_Escape);
    EXPECT_FALSE(m_window->isFullScreen());
    EXPECT_TRUE(find("result-time").isVisible());
    EXPECT_EQ(QApplication::font(), font);
}

TEST_F(Teaching, PresentedFilterImagesTakeTheRoomOfTheirScales) {
    launch();
    openLesson(7);
    const auto& result = find<PlotCanvas>("filter-result");
    ASSERT_TRUE(eventually([&] { return result.isVisible() && result.picture(); }));
    EXPECT_FALSE(result.shownGeometry().bar.isEmpty());

    press(Qt::Key_F11);
    ASSERT_TRUE(eventually([&] { return result.unitSize() > 1; }));
    awaitStep();
    const PlotGeometry plot = result.shownGeometry();
    EXPECT_TRUE(plot.bar.isEmpty());
    const PlotGeometry withScales = layOutPlot(*result.picture()->plan, {}, result.picture().get(), plot.size, 1);
    EXPECT_GE(plot.area.width(), withScales.area.width());
    EXPECT_GT(std::max(plot.area.width() - plot.size.width(), plot.area.height() - plot.size.height()),
              -3 * plotLineHeight);

    press(Qt::Key_Escape);
    EXPECT_TRUE(eventually([&] { return !result.shownGeometry().bar.isEmpty(); }));
}

} // namespace fftx
