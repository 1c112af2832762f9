#include "Authoring.h"
#include "lessons/BuiltInLessons.h"
#include "lessons/PointedControl.h"
#include "ui/shell/WindowClock.h"

#include <QApplication>
#include <QClipboard>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>

namespace fftx {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Authoring, ALessonIsWrittenReorderedAndSavedAt1280x720) {
    startLesson();
    type("editor-title", "Tones");
    write("One");
    for (const char* control : {"generator-frequency", "window", "generator-amplitude"})
        pointAt(control);
    EXPECT_EQ(label("lesson-text"), "One");
    EXPECT_THAT(label("lesson-title"), HasSubstr("Tones"));
    QApplication::processEvents();
    EXPECT_TRUE(find("lesson-control-2").isVisible());
    EXPECT_FALSE(find("control-point").isVisible());
    EXPECT_EQ(m_window->size(), QSize(1280, 690));
    const auto* panel = find("lesson-editor").findChild<QScrollArea*>();
    EXPECT_EQ(panel->verticalScrollBar()->maximum() + panel->horizontalScrollBar()->maximum(), 0);

    type("lesson-control-0", "9");
    write("!");
    EXPECT_EQ(settings().source.generator.parameters.at("frequency"), 9) << "Typing must leave the view alone.";
    click("step-add");
    write("Two");
    click("step-up");
    EXPECT_THAT(texts(), ElementsAre("Two", "One!"));
    click("step-remove");
    EXPECT_THAT(texts(), ElementsAre("One!"));
    EXPECT_EQ(settings().source.generator.parameters.at("frequency"), 4);
    click("editor-undo-button");
    EXPECT_THAT(texts(), ElementsAre("Two", "One!"));

    const Lesson saved = savedAs("tones.fftlesson");
    EXPECT_TRUE(saved == player().lesson());
    EXPECT_EQ(saved.steps.at(0).settings.source.generator.parameters.at("frequency"), 9);
    EXPECT_EQ(saved.steps.at(0).settings.device, DeviceSettings());
    EXPECT_EQ(label("editor-state"), "tones.fftlesson");

    find<QListWidget>("editor-steps").setCurrentRow(1);
    EXPECT_EQ(find<QTextEdit>("editor-text").toPlainText(), "One!");
}

TEST_F(Authoring, TextIsFormattedByKeysAndButtonsAndPastedBare) {
    startLesson();
    auto& field = find<QTextEdit>("editor-text");
    ASSERT_TRUE(eventually([&] { return field.hasFocus(); }));
    QTest::keySequence(&field, Qt::CTRL | Qt::Key_I);
    write("X");
    QTest::keySequence(&field, Qt::CTRL | Qt::Key_I);
    click("format-sub-button");
    write("k");
    QTest::keySequence(&field, Qt::CTRL | Qt::Key_Period);
    write("2");
    click("format-sup-button");
    write(" <b>");
    QTest::keyClick(&field, Qt::Key_Return);
    EXPECT_EQ(step().text, "<i>X</i><sub>k</sub><sup>2</sup> &lt;b>\n");
    EXPECT_EQ(label("lesson-text"), "<i>X</i><sub>k</sub><sup>2</sup> &lt;b&gt;<br>");

    field.selectAll();
    field.cut();
    EXPECT_EQ(step().text, "");
    field.paste();
    auto* page = new QMimeData;
    page->setHtml(R"(<h1><b>big</b></h1><img src="a.png">)");
    page->setText("big");
    QApplication::clipboard()->setMimeData(page);
    field.paste();
    EXPECT_EQ(step().text, "<i>X</i><sub>k</sub><sup>2</sup> &lt;b>\nbig");
    field.selectAll();
    click("format-b-button");
    EXPECT_THAT(step().text, testing::StartsWith("<b><i>X</i><sub>k</sub>"));
}

TEST_F(Authoring, APointedSliderCountsWhatTheSideBarShows) {
    // 64 samples at 1 kHz: one cycle across the signal is 15.625 Hz.
    startLesson({{"generate", "tone:frequency=4"}, {"shape", "64"}, {"rate", "1000"}});
    const Settings before = settings();
    pointAt("generator-frequency");
    EXPECT_EQ(settings(), before) << "The click must not move the slider.";
    EXPECT_EQ(step().controls.at(0).label, "Frequency, Hz");
    EXPECT_EQ(step().controls.at(0).numberIn(step().settings), 62.5);
    type("lesson-control-0", "125");
    EXPECT_EQ(settings().source.generator.parameters.at("frequency"), 8);

    type("control-label-0", "Pitch");
    type("control-to-0", "250");
    type("control-from-0", "300");
    EXPECT_THAT(label("editor-note"), HasSubstr("lower"));
    type("control-from-0", "125");
    const LessonStep saved = savedAs("a.fftlesson").steps.at(0);
    EXPECT_EQ(saved.controls.at(0), (LessonControl{"Pitch", {}, "frequency", {}, 125, 250, false, {}, 0, "Hz"}));
    EXPECT_EQ(saved.settings.source.generator.parameters.at("frequency"), 8) << "It starts within its range.";
}

TEST_F(Authoring, FilterControlsAreFoundByPointing) {
    startLesson({{"generate", "noise"}, {"shape", "128"}, {"rate", "128"}, {"bandpass", "10,20"}});
    EXPECT_EQ(step().page, "filter");
    pointAt("mask-shape");
    EXPECT_THAT(label("editor-note"), HasSubstr("several settings"));
    click("bandpass");
    pointAt("bandpass-high");
    pointAt("edge");
    ASSERT_EQ(step().controls.size(), 3U);
    EXPECT_LT(step().controls[0].maximum, 20);
    type("lesson-control-0", "5");
    type("lesson-control-1", "30");
    choose("lesson-control-2", "gaussian");
    EXPECT_EQ(settings().filter.shapes.bandpass, (FrequencyBand{5, 30}));
    EXPECT_EQ(settings().filter.shapes.edge, FilterEdge::Gaussian);

    QMenu& choices = *find<QPushButton>("control-choices-2").menu();
    emit choices.aboutToShow();
    EXPECT_FALSE(choices.actions().at(0)->isEnabled()) << "The step starts on it.";
    choices.actions().at(1)->trigger();
    EXPECT_THAT(step().controls[2].choices,
                ElementsAre(testing::Pair("Ideal", "ideal"), testing::Pair("Gaussian", "gaussian")));

    for (int count = 0; count < 3; ++count)
        click("control-remove-0");
    choose("operation", "convolve");
    choose("kernel", "box");
    pointAt("kernel-size");
    EXPECT_EQ(step().controls.at(0).prefix, "box:");
    EXPECT_TRUE(step().controls.at(0).isWhole);
    EXPECT_EQ(step().settings.filter.operation, FilterOperation::Convolve);
    pointAt("kernel");
    EXPECT_FALSE(m_window->findChild<QDialog*>());
    EXPECT_TRUE(savedAs("a.fftlesson") == player().lesson());
}

TEST_F(Authoring, EveryControlOfTheSideBarIsTakenOrRefusedInWords) {
    std::map<std::string, std::string> taken;
    for (const SettingTexts& view : {SettingTexts{{"generate", "tone+noise"}, {"shape", "64"}, {"window", "kaiser"}},
                                     {{"generate", "grating"}, {"shape", "32x32"}, {"notch", "0.1,0.2,0.05"}},
                                     {{"generate", "noise"}, {"shape", "512"}, {"operation", "strongest"}}}) {
        launch(view);
        awaitPicture();
        for (QWidget* widget : find("side-bar").findChildren<QWidget*>()) {
            if (widget->isHidden() || settingControlAt(widget) != widget)
                continue;
            try {
                const PointedControl pointed = lessonControlFor(*widget, settings());
                const LessonControl& control = pointed.control;
                taken[widget->objectName().toStdString()] = control.setting + control.parameter + control.prefix;
                EXPECT_NO_THROW(
                    saveLesson(path("a.fftlesson").toStdString(), {"T", {{"", pointed.settings, {}, {control}}}}))
                    << control.label;
            } catch (const Error& error) {
                EXPECT_THAT(error.what(), HasSubstr("cannot be a lesson's control"));
            }
        }
        EXPECT_FALSE(m_window->findChild<QDialog*>());
        closeWindow();
    }
    using testing::Pair;
    EXPECT_THAT(taken, testing::IsSupersetOf({Pair("generator-2.gain", "2.gain"), Pair("generator-complex", "complex"),
                                              Pair("window-parameter", "windowkaiser:"), Pair("terms", "terms"),
                                              Pair("roll", "roll"), Pair("pad", "pad"), Pair("notch-width", "notch"),
                                              Pair("keep", "keep"), Pair("unshift", "unshift")}));
}

TEST_F(Authoring, AStepKeepsTheZoomAndThePin) {
    WindowClock clock;
    launch({{"generate", "tone:frequency=10.5"}, {"shape", "128"}, {"rate", "256"}});
    awaitPicture();
    trigger("pin");
    choose("window", "hann");
    awaitPicture();
    PlotGrid& grid = m_window->grid();
    const PlanPointer spectrum = grid.planOf(PlotKind::Magnitude);
    const PlanPointer input = grid.planOf(PlotKind::Input);
    grid.setZoom({{spectrum->x.zoomKey, {5, 20}},
                  {spectrum->value.zoomKey, {-40, 50}},
                  {input->x.zoomKey, {32, 64}},
                  {grid.planOf(PlotKind::Phase)->value.zoomKey, {-10, 10}}});
    trigger("add-step");
    EXPECT_THAT(step().settings.view.band, ElementsAre(10, 40));
    EXPECT_THAT(step().settings.view.inputSpan, ElementsAre(0.125, 0.25));
    EXPECT_EQ(step().settings.view.rangeLow, -40);
    EXPECT_THAT(label("editor-note"), testing::ContainsRegex("zoom.*Phase"));
    EXPECT_EQ(step().pinned.value().prepare.window.kind, WindowKind::None);

    ASSERT_TRUE(
        eventually([&] { return workspace().pin().outcome() && settings().prepare == step().settings.prepare; }));
    awaitPicture();
    EXPECT_EQ(grid.planOf(PlotKind::Magnitude)->x.viewIn(grid.zoom()), (Interval{5, 20}));
    clock.advance(std::chrono::seconds(1));
    QApplication::processEvents();
    EXPECT_EQ(label("editor-moved"), "");

    type("generator-frequency", "30");
    awaitPicture();
    grid.setMaximised(PlotKind::Magnitude);
    clock.advance(std::chrono::seconds(1));
    ASSERT_TRUE(eventually([&] { return !label("editor-moved").empty(); }));
    click("step-update");
    EXPECT_THAT(step().settings.view.plots, ElementsAre(PlotKind::Magnitude));
    EXPECT_EQ(step().pinned.value().source.generator.parameters.at("frequency"), 15);
    EXPECT_EQ(step().pinned.value().prepare.window.kind, WindowKind::None);
}

TEST_F(Authoring, APinOfTheViewItselfStaysAsTheFirstControlMoves) {
    launch({{"generate", "tone"}, {"shape", "64"}});
    awaitPicture();
    trigger("pin");
    trigger("new-lesson");
    pointAt("window");
    const LessonStep saved = savedAs("a.fftlesson").steps.at(0);
    Settings moved = saved.settings;
    saved.controls.at(0).choose(moved, "hann");
    EXPECT_EQ(saved.comparisonWith(moved).prepare.window.kind, WindowKind::None);
}

TEST_F(Authoring, CustomCodeIsRefused) {
    startLesson();
    workspace().edit({}, [](Settings& settings) { settings.transform.pre = "v = 0;"; });
    trigger("add-step");
    EXPECT_THAT(banner(), HasSubstr("cannot hold custom device code"));
    EXPECT_EQ(player().lesson().steps.size(), 1U);
}

TEST_F(Authoring, ABuiltInLessonIsEditedAsACopy) {
    launch();
    const Lesson original = builtInLessons().front();
    player().open(original);
    trigger("edit-lesson");
    EXPECT_EQ(label("editor-state"), "A copy");
    write(" More.");
    QTest::keySequence(&find("editor-text"), QKeySequence::Save);
    answerFileDialog(path("mine"));
    const Lesson saved = readLesson(path("mine.fftlesson").toStdString());
    EXPECT_EQ(lessonPlainText(saved.steps.at(0).text), lessonPlainText(original.steps.at(0).text) + " More.");
    EXPECT_TRUE(saved.steps.back() == original.steps.back());
    EXPECT_TRUE(builtInLessons().front() == original);
}

} // namespace fftx
