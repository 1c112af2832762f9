#include "canvas/PlotCanvas.h"
#include "lessons/BuiltInLessons.h"
#include "pages/filter/FilterPage.h"
#include "ui/shell/WindowTest.h"

#include <QAbstractButton>
#include <QApplication>
#include <QLineEdit>

namespace fftx {

using testing::HasSubstr;

class Teaching : public WindowTest {
protected:
    void awaitStep() {
        awaitFiles();
        awaitPicture();
        if (const auto& filter = find<FilterPage>(); filter.isVisible()) {
            ASSERT_TRUE(eventually([&] { return filter.presenter().isSettled() || !banner().empty(); }));
        }
    }
};

TEST_F(Teaching, EveryStepShowsItsPictureWithNoMessageAtBothEndsOfItsSliders) {
    launch();
    const auto expectPicture = [this](const LessonStep& step) {
        awaitStep();
        EXPECT_EQ(banner(), "") << step.text;
        EXPECT_EQ(m_window->pageName().toStdString(), step.page.empty() ? "explore" : step.page);
        if (!step.page.empty())
            return;
        ASSERT_TRUE(eventually([this] { return m_window->grid().isSettled(); }));
        EXPECT_THAT(m_window->grid().shownPlots(), testing::IsSupersetOf(step.settings.view.plots)) << step.text;
        for (const PlotKind kind : m_window->grid().shownPlots()) {
            if (kind != PlotKind::Error) {
                EXPECT_EQ(find<PlotCanvas>(toQt(nameOf(kind) + "Plot")).picture()->message, "") << step.text;
            }
        }
    };
    for (std::size_t place = 0; place < builtInLessons().size(); ++place) {
        for (int index = 0; const LessonStep& step : builtInLessons()[place].steps) {
            // These name an OpenCL library, and would spend the test's time compiling.
            if (++index; step.settings.device.backend)
                continue;
            m_window->lessons().openBuiltIn(place, index - 1);
            expectPicture(step);
            EXPECT_EQ(label("lesson-text"), lessonHtml(step.text));
            EXPECT_EQ(workspace().pin().isOn(), step.pinned.has_value()) << step.text;
            for (const LessonControl& control : step.controls) {
                for (const double end :
                     control.choices.empty() ? std::vector{control.minimum, control.maximum} : std::vector<double>()) {
                    workspace().edit({}, [&](Settings& settings) { control.setNumber(settings, end); });
                    expectPicture(step);
                }
            }
        }
    }
}

TEST_F(Teaching, TheStepsLeadThroughTheCourse) {
    ASSERT_GE(builtInLessons().size(), 26U);
    launch();
    chooseLesson(toQt(builtInLessons()[0].title));
    EXPECT_FALSE(find("lesson-back").isEnabled());
    for (std::size_t step = 0; step < builtInLessons()[0].steps.size(); ++step)
        click("lesson-next");
    EXPECT_EQ(m_window->lessons().lesson().title, builtInLessons()[1].title);
    EXPECT_EQ(m_window->lessons().index(), 0);
    click("lesson-back");
    EXPECT_EQ(m_window->lessons().step()->text, builtInLessons()[0].steps.back().text);

    m_window->lessons().openBuiltIn(builtInLessons().size() - 1, int(builtInLessons().back().steps.size()) - 1);
    EXPECT_FALSE(find("lesson-next").isEnabled());
}

TEST_F(Teaching, AComparisonFollowsTheControlsAndNeverLagsThePicture) {
    launch();
    dropFile(writeFile("a.fftlesson", R"({"format": "fft-explorer lesson", "version": 1, "title": "A", "steps": [
        {"text": "One", "settings": {"generate": "tone:frequency=10", "shape": 64, "window": "hann"},
         "pin": {"window": "none"}, "controls": [{"label": "F", "parameter": "frequency", "min": 1, "max": 30},
         {"label": "W", "setting": "window", "choices": {"None": "none", "Hann": "hann"}}]}]})"));
    awaitStep();
    int checked = 0;
    const QObject listener;
    QObject::connect(&m_window->grid(), &PlotGrid::replanned, &listener, [&] {
        const Figure shown = m_window->grid().figure();
        for (const PinnedTrace& trace : shown.pinned) {
            EXPECT_EQ(relativeGap(trace.result.job.data.values, shown.result.job.data.values), 0);
            ++checked;
        }
    });
    for (const int bin : {12, 20, 7}) {
        type("lesson-control-0", QString::number(bin));
        awaitStep();
        EXPECT_NEAR(std::abs(m_window->grid().figure().pinned.at(0).result.output.value({bin})), 32, 1e-4);
        EXPECT_NEAR(std::abs(outcome().result.output.value({bin})), 16, 1e-4);
    }
    EXPECT_GE(checked, 3);
    choose("lesson-control-1", "none");
    awaitStep();
    EXPECT_THAT(workspace().pin().traces(), testing::IsEmpty()) << "There is nothing left to compare.";
}

TEST_F(Teaching, ATimedComparisonFollowsTooAndBothGetABar) {
    launch();
    dropFile(writeFile("a.fftlesson", R"({"format": "fft-explorer lesson", "version": 2, "title": "A", "steps": [
        {"text": "One", "settings": {"generate": "noise", "shape": 64, "precision": "double", "view": "cost"},
         "pin": {"precision": "single"},
         "controls": [{"label": "N", "setting": "shape", "choices": {"64": "64", "128": "128"}}]}]})"));
    awaitStep();
    choose("lesson-control-0", "128");
    ASSERT_TRUE(eventually([this] {
        const Figure shown = m_window->grid().figure();
        return runner().isCurrent() && shown.result.cost && !shown.pinned.empty() && shown.pinned[0].result.cost;
    }));
    const Figure shown = m_window->grid().figure();
    EXPECT_EQ(shown.pinned[0].result.job.data.shape(), Shape{128});
    EXPECT_EQ(shown.pinned[0].name, "Single precision");
    EXPECT_EQ(shown.result.cost.value().milliseconds, outcome().timing.value().transform.medianMs);
}

TEST_F(Teaching, NeitherAHalfTypedNumberNorAnAnimationOutlastsItsStep) {
    launch({{"generate", "tone:frequency=10"}, {"shape", "64"}});
    awaitPicture();
    const Settings before = settings();
    chooseLesson("Leakage");
    auto& field = *find("lesson-control-0").findChild<QLineEdit*>();
    field.setFocus();
    field.selectAll();
    QTest::keyClicks(&field, "13");
    click("lesson-close");
    EXPECT_EQ(settings(), before);

    chooseLesson("Leakage");
    click("animate-play");
    click("lesson-next");
    EXPECT_FALSE(find<QAbstractButton>("animate-play").isChecked());
    click("animate-play");
    click("lesson-close");
    EXPECT_FALSE(find<QAbstractButton>("animate-play").isChecked());
    EXPECT_EQ(settings(), before);
}

TEST_F(Teaching, AFileThatWasLocatedServesEveryStepAndAComparisonStaysWithItsData) {
    const std::string found = writeCosine("tone.npy", 32, 3).toStdString();
    launch();
    dropFile(writeFile("a.fftlesson", R"({"format": "fft-explorer lesson", "version": 1, "title": "A",
        "settings": {"file": "gone/tone.npy"}, "steps": [{"text": "One"}, {"text": "Two", "pin": {"window": "hann"}}]})"));
    awaitFiles();
    awaitState(RunState::Failed);
    workspace().edit({}, [&](Settings& settings) { settings.source.path = found; });
    click("lesson-next");
    awaitStep();
    EXPECT_EQ(settings().source.path, found);
    EXPECT_NEAR(workspace().pin().traces().at(0).result.output.value({3}).real(), 8, 1e-9);

    dropFile(writeCosine("other.npy", 32, 5));
    awaitStep();
    EXPECT_THAT(workspace().pin().traces(), testing::IsEmpty());
}

TEST_F(Teaching, ControlsPinAndUndoWorkOnTheOrdinarySettings) {
    launch();
    const Settings before = settings();
    chooseLesson("Leakage");
    type("lesson-control-0", "5");
    awaitStep();
    EXPECT_NEAR(std::abs(outcome().result.output.value({5})), 128, 1e-9);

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
    EXPECT_EQ(settings(), before);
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

TEST_F(Teaching, RunsOnFftwUnlessTheUserChoseALibrary) {
    launch();
    workspace().edit({}, [](Settings& settings) { settings.device = {}; });
    chooseLesson("Leakage");
    EXPECT_EQ(settings().device.backend, Backend::Fftw);
    click("lesson-close");
    EXPECT_EQ(settings().device, DeviceSettings{});

    chooseLesson("Leakage");
    workspace().edit({}, [](Settings& settings) { settings.device.backend = Backend::Direct; });
    click("lesson-next");
    EXPECT_EQ(settings().device.backend, Backend::Direct);
}

TEST_F(Teaching, PresentingIsDrivenByTheArrowKeys) {
    launch();
    const QFont font = QApplication::font();
    chooseLesson("Leakage");
    press(Qt::Key_F11);
    EXPECT_TRUE(m_window->isFullScreen());
    EXPECT_FALSE(find("side-bar").isVisible());
    EXPECT_TRUE(eventually([&] { return m_window->grid().font().pointSizeF() > font.pointSizeF(); }));

    for (int count = 0; count < 4; ++count)
        press(Qt::Key_Up);
    EXPECT_NEAR(settings().source.generator.parameters.at("frequency"), 4.15, 0.005);
    type("lesson-control-0", "4.5");
    QCoreApplication::processEvents();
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
    chooseLesson("Magnitude against");
    m_window->lessons().showStep(2);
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
