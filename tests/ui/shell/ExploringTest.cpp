#include "WindowTest.h"

#include "controls/FoldingSection.h"
#include "formats/Save.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QSlider>

namespace fftx {

using testing::HasSubstr;
using Exploring = WindowTest;

TEST_F(Exploring, OpensOnAnExampleThatIsAlreadyTransformed) {
    launch({});
    awaitState(RunState::Done);
    EXPECT_EQ(outcome().result.output.rank(), 2);
    EXPECT_THAT(label("result-error"), testing::MatchesRegex("round-off .*, ok"));
    EXPECT_THAT(label("result-rate"), HasSubstr("GFLOPS"));
    EXPECT_THAT(label("result-time-detail"), HasSubstr("runs"));
    EXPECT_THAT(label("result-status-detail"), HasSubstr("native"));
    EXPECT_FALSE(outcome().result.difference.isNull());
    EXPECT_EQ(banner(), "");
}

TEST_F(Exploring, OpensAFileAndSavesItsSpectrum) {
    launch();
    press(QKeySequence::Open);
    answerFileDialog(writeCosine("tone.npy", 50, 7));
    awaitPicture();
    EXPECT_EQ(label("source-name"), "tone.npy");

    trigger("save-spectrum");
    answerFileDialog(path("half"));
    const Array half = Array::zeros(DType::Float64, {26});
    half.at<double>({7}) = 25;
    EXPECT_LT(relativeGap(readArray(path("half.npy")), half), 1e-13);

    choose("type", "c2c");
    click("shift");
    awaitPicture();
    trigger("save-spectrum");
    answerFileDialog(path("centred.npy"));
    const Array centred = Array::zeros(DType::Float64, {50});
    centred.at<double>({25 - 7}) = centred.at<double>({25 + 7}) = 25;
    EXPECT_LT(relativeGap(readArray(path("centred.npy")), centred), 1e-13);
}

TEST_F(Exploring, CopiesTheFigure) {
    launch();
    awaitPicture();
    press(QKeySequence::Copy);
    awaitFiles();
    const QImage image = QApplication::clipboard()->image();
    EXPECT_GT(image.width(), 600);
    EXPECT_FALSE(image.allGray());
}

TEST_F(Exploring, AxisSwitchesMakeABatchWithASlider) {
    launch({{"generate", "noise"}, {"shape", "4x8x6"}});
    awaitPicture();
    click("batch-0");
    awaitPicture();
    EXPECT_THAT(label("sentence"), HasSubstr("4 2D transforms of 8 × 6"));
    EXPECT_EQ(outcome().result.output.shape(), (Shape{4, 8, 4}));

    type("axes", "2,1");
    awaitPicture();
    EXPECT_EQ(outcome().result.output.shape(), (Shape{4, 5, 6}));

    const std::uint64_t request = outcome().request;
    ASSERT_TRUE(find("position-0").isVisible());
    QTest::keyClick(&find("position-0"), Qt::Key_End);
    choose("linear", "true");
    EXPECT_EQ(m_window->grid().sliders().at(0).position, 3);
    EXPECT_TRUE(runner().isCurrent()) << "A change of view must not rerun the transform.";
    EXPECT_EQ(outcome().request, request);

    click("batch-1");
    EXPECT_FALSE(find("batch-2").isEnabled());
    EXPECT_THAT(find("batch-2").toolTip().toStdString(), HasSubstr("At least one axis"));
}

TEST_F(Exploring, ADragIsOneUndoStepAndItsLastValueWins) {
    launch({{"generate", "noise:seed=0"}, {"shape", "64"}});
    awaitPicture();
    const Settings before = settings();
    const Array first = outcome().result.output;

    auto* slider = find("generator-seed").findChild<QSlider*>();
    const int middle = slider->height() / 2;
    QTest::mousePress(slider, Qt::LeftButton, {}, {6, middle});
    for (int x = 10; x < 60; x += 5) {
        QTest::mouseMove(slider, {x, middle});
        QApplication::processEvents();
    }
    QTest::mouseRelease(slider, Qt::LeftButton, {}, {60, middle});
    awaitPicture();
    const Settings after = settings();
    EXPECT_GT(after.source.generator.parameters.at("seed"), 100);
    EXPECT_EQ(outcome().settings, after);
    EXPECT_GT(relativeGap(outcome().result.output, first), 0.1);

    press(QKeySequence::Undo);
    awaitPicture();
    EXPECT_EQ(settings(), before);
    EXPECT_LT(relativeGap(outcome().result.output, first), 1e-6);
    press(Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
    EXPECT_EQ(settings(), after);
}

TEST_F(Exploring, TakesADecimalCommaInASlidersField) {
    launch({{"generate", "tones"}, {"shape", "64"}});
    type("generator-frequency", "10,5");
    EXPECT_EQ(settings().source.generator.parameters.at("frequency"), 10.5);
}

TEST_F(Exploring, DisablesImpossibleChoicesWithTheReason) {
    launch({{"generate", "noise:complex=1"}, {"shape", "8"}});
    awaitPicture();
    const auto& box = find<QComboBox>("type");
    const QModelIndex real = box.model()->index(box.findData("r2c"), 0);
    EXPECT_FALSE(real.flags().testFlag(Qt::ItemIsEnabled));
    EXPECT_THAT(real.data(Qt::ToolTipRole).toString().toStdString(), HasSubstr("complex"));
}

TEST_F(Exploring, ExplainsLengthsAndPadsOnRequest) {
    launch({{"generate", "noise"}, {"shape", "309"}});
    awaitPicture();
    EXPECT_THAT(label("length-factors"), HasSubstr("309 = 3 × 103; fast sizes nearby are 300 and 315"));
    EXPECT_THAT(label("route-steps"), HasSubstr("Memory needed"));
    click("pad-fast");
    awaitPicture();
    EXPECT_THAT(label("length-factors"), HasSubstr("315 = 3² × 5 × 7"));
    EXPECT_EQ(outcome().result.output.shape(), Shape{158});
}

TEST_F(Exploring, ARangeOnTheInputBecomesASlice) {
    launch({{"generate", "noise"}, {"shape", "100"}});
    awaitPicture();
    emit m_window->grid().sliceSelected({{20, 60}});
    awaitPicture();
    EXPECT_EQ(find<QLineEdit>("slice").text(), "20:60");
    EXPECT_EQ(outcome().result.output.shape(), Shape{21});
}

TEST_F(Exploring, PinKeepsAResultAndComparesTimes) {
    launch();
    awaitPicture();
    press(Qt::CTRL | Qt::Key_P);
    awaitState(RunState::Done);
    const Array pinned = outcome().result.output;
    choose("window", "hann");
    awaitState(RunState::Done);
    EXPECT_THAT(label("result-pinned"), testing::ContainsRegex("[0-9]× (faster|slower)"));
    EXPECT_TRUE(m_window->grid().figure().pinned.at(0).result.output.isSameView(pinned));
    click("trace-remove");
    EXPECT_TRUE(m_window->grid().figure().pinned.empty());
}

TEST_F(Exploring, ChangingNumbersMoveNothing) {
    launch();
    const auto places = [this] {
        QApplication::processEvents();
        std::vector<QRect> rectangles{m_window->grid().geometry()};
        for (const char* name : {"result-time", "result-rate", "result-speed-up", "result-error", "result-status"})
            rectangles.emplace_back(find(name).mapTo(m_window.get(), QPoint()), find(name).size());
        return rectangles;
    };
    const auto before = places();
    awaitState(RunState::Done);
    EXPECT_EQ(places(), before);
}

TEST_F(Exploring, FitsASmallScreenAndNamesEveryControl) {
    launch({{"generate", "grating"}, {"shape", "3x16x16"}, {"window", "kaiser"}});
    awaitPicture();
    for (FoldingSection* section : m_window->findChildren<FoldingSection*>())
        section->setOpen(true);
    QApplication::processEvents();
    EXPECT_EQ(m_window->size(), QSize(1280, 690));
    EXPECT_EQ(find<QScrollArea>("side-bar").horizontalScrollBar()->maximum(), 0);

    for (const QWidget* widget : m_window->findChildren<QWidget*>()) {
        const bool isControl = widget->inherits("QComboBox") || widget->inherits("QSlider") ||
                               (widget->inherits("QLineEdit") && !widget->parent()->inherits("QAbstractSpinBox"));
        const bool isButton = widget->inherits("QAbstractButton") && !widget->parent()->inherits("QTabBar") &&
                              !widget->parent()->inherits("QAbstractItemView");
        if ((isControl || isButton) && widget->isVisible()) {
            EXPECT_NE(widget->toolTip(), "") << widget->metaObject()->className() << ' '
                                             << (widget->objectName() + widget->accessibleName()).toStdString();
        }
        if (isControl && widget->isVisible()) {
            EXPECT_NE(widget->accessibleName(), "") << widget->objectName().toStdString();
            EXPECT_TRUE(widget->focusPolicy() & Qt::TabFocus) << widget->accessibleName().toStdString();
        }
    }
}

TEST_F(Exploring, ControlsKeepTheirHeightWhenOtherRowsComeAndGo) {
    launch({{"generate", "noise"}, {"shape", "8x16x16"}, {"axes", "0,1,2"}});
    for (FoldingSection* section : m_window->findChildren<FoldingSection*>())
        section->setOpen(true);
    for (SettingTexts texts : {SettingTexts{{"generate", "noise"}, {"shape", "16x16"}},
                               {{"generate", "noise:complex=1"}, {"shape", "512"}, {"segment", "64"}},
                               {{"generate", "noise"}, {"shape", "512"}}}) {
        awaitPicture();
        texts.emplace_back("backend", "fftw");
        workspace().edit({}, [&](Settings& settings) { settings = settingsFromTexts(texts); });
        awaitPicture();
        // A new height climbs one layout with each round of events.
        for (int round = 0; round < 10; ++round)
            QApplication::processEvents();
        for (const QWidget* part : find("side-bar").findChildren<QWidget*>()) {
            if (part->isVisible() && (part->inherits("QComboBox") || part->inherits("QLabel"))) {
                EXPECT_GE(part->height(), part->hasHeightForWidth() ? part->heightForWidth(part->width())
                                                                    : part->minimumSizeHint().height())
                    << part->objectName().toStdString();
            }
        }
    }
}

TEST_F(Exploring, TheTabKeyReachesEveryControl) {
    launch({{"generate", "grating"}, {"shape", "3x16x16"}});
    awaitPicture();
    for (FoldingSection* section : m_window->findChildren<FoldingSection*>())
        section->setOpen(true);
    QSet<const QWidget*> reached;
    QStringList route;
    for (int count = 0; count < 300; ++count) {
        QTest::keyClick(m_window->focusWidget(), Qt::Key_Tab);
        const QWidget* focused = m_window->focusWidget();
        if (!reached.contains(focused))
            route << QString("%1 '%2'").arg(focused->metaObject()->className(), focused->accessibleName());
        reached.insert(focused);
    }
    for (const char* name : {"open-button", "shape", "type", "window", "scale", "placement", "colour-map", "backend",
                             "position-0", "magnitudePlot"})
        ASSERT_TRUE(reached.contains(&find(name))) << name << " is not among " << route.join(", ").toStdString();
}

TEST_F(Exploring, ListsEveryShortcutAndNoKeyHasTwoMeanings) {
    launch();
    press(Qt::SHIFT | Qt::Key_F1);
    const QString list = find("text-viewer").findChild<QPlainTextEdit*>()->toPlainText();
    QSet<QString> seen;
    for (const QAction* action : m_window->findChildren<QAction*>()) {
        const QString keys = action->shortcut().toString(QKeySequence::NativeText);
        if (keys.isEmpty() || action->shortcutContext() != Qt::WindowShortcut)
            continue;
        EXPECT_TRUE(list.contains("  " + keys + ' ')) << keys.toStdString();
        EXPECT_FALSE(seen.contains(keys)) << keys.toStdString();
        seen.insert(keys);
    }
    EXPECT_GT(seen.size(), 20);
}

TEST_F(Exploring, RemembersTheTheme) {
    launch();
    trigger("theme-dark");
    closeWindow();
    applyTheme(ThemeChoice::Light);
    launch();
    EXPECT_TRUE(currentTheme().isDark);
    trigger("theme-light");
    EXPECT_FALSE(currentTheme().isDark);
}

} // namespace fftx
