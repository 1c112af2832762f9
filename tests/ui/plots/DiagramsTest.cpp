#include "../shell/WindowTest.h"
#include "PlotDriver.h"
#include "paint/FigurePage.h"
#include "paint/ShownLevels.h"
#include "scene/WorkingParts.h"
#include "settings/Animation.h"
#include "support/ComputedResults.h"

#include <QFile>

#include <sstream>

namespace fftx {
namespace {

using testing::HasSubstr;

Figure figureOfWorkings(const Dataset& data, const SettingTexts& texts) {
    return {.result = resultOf(data, texts), .view = settingsFromTexts(texts).view};
}

Picture pictureOfWorkings(const Figure& figure) {
    return FigurePage(figure, {.size = {960, 480}, .dpi = 96, .fontPoints = 9}, 1).panels().front().picture;
}

std::string readingOfOutput(const Diagram& diagram, Index output) {
    const auto spot = std::ranges::find(diagram.spots, output, &DiagramSpot::output);
    return spot == diagram.spots.end() ? "" : spot->reading;
}

TEST(Diagrams, OutputsAreThoseOfTheTransformOnShow) {
    const Dataset real = plainDataset(signalOf("noise", {3, 8}).values);
    const Dataset complex = plainDataset(signalOf("noise:complex=1", {3, 8}).values);
    const Dataset half = plainDataset(signalOf("noise:complex=1", {3, 5}).values);
    const std::vector<std::pair<Dataset, SettingTexts>> cases{{real, {{"window", "hann"}}},
                                                              {complex, {{"norm", "ortho"}}},
                                                              {complex, {{"inverse", "true"}}},
                                                              {half, {{"type", "c2r"}}}};
    for (auto [data, texts] : cases) {
        texts.insert(texts.end(), {{"axes", "1"}, {"position", "2"}});
        Figure figure = figureOfWorkings(data, texts);
        for (const PlotKind kind : {PlotKind::Matrix, PlotKind::Butterfly}) {
            figure.view.plots = {kind};
            const std::string reading = readingOfOutput(*pictureOfWorkings(figure).diagram, 3);
            EXPECT_THAT(reading,
                        HasSubstr(figure.result.resolved.spec.direction == Direction::Forward ? "X[3]" : "x[3]"));
            const QString text = QString::fromStdString(reading).section("= ", -1).replace(u'−', u'-');
            double parts[2] = {};
            std::istringstream(text.toStdString()) >> parts[0] >> parts[1];
            EXPECT_LT(std::abs(std::complex(parts[0], parts[1]) - figure.result.output.value({2, 3})), 1e-4) << reading;
        }
    }
}

TEST(Diagrams, AwkwardSignalsAreDrawnOrExplained) {
    for (const char* generator :
         {"noise:complex=1", "formula(0)", "formula(1/(n-1))", "formula(1e150*(n==0))", "formula(1e-150)"}) {
        for (const Index length : {1, 4}) {
            const Figure figure =
                figureOfWorkings(signalOf(generator, {length}), {{"view", "winding,centroid,phasors,matrix,butterfly"},
                                                                 {"frequency-axis", "period"},
                                                                 {"terms", "1"},
                                                                 {"stage", "-3"},
                                                                 {"bin", "99"},
                                                                 {"phasor-time", "-7.5"},
                                                                 {"winding", "1e12"}});
            const FigureStyle style{.size = {1100, 700}, .dpi = 96};
            const FigurePage page(figure, style, 1);
            EXPECT_EQ(renderDrawing(page.drawing(), style).size(), style.size);
            const bool isSpoilt = length > 1 && std::string(generator) == "formula(1/(n-1))";
            for (const FigurePage::Panel& panel : page.panels())
                EXPECT_EQ(panel.picture.message.empty(),
                          !isSpoilt && (length > 1 || panel.picture.plan->kind != PlotKind::Butterfly))
                    << generator;
        }
    }
}

TEST(Diagrams, WhatCannotBeDrawnIsRefusedWithTheReason) {
    const auto refusalOf = [](const Shape& shape, const SettingTexts& texts) -> std::string {
        try {
            plansOfFigure(figureOfWorkings(signalOf("noise", shape), texts));
        } catch (const Error& error) {
            return error.advice();
        }
        return "";
    };
    EXPECT_THAT(refusalOf({12}, {{"view", "butterfly"}}),
                HasSubstr("2, 4, 8, 16 or 32 points, and the transform has 12"));
    EXPECT_THAT(refusalOf({257}, {{"view", "matrix"}}), HasSubstr("up to 256"));
    EXPECT_THAT(refusalOf({4, 4}, {{"view", "phasors"}}), HasSubstr("one axis"));
    EXPECT_THAT(refusalOf({8}, {{"view", "winding"}, {"inverse", "true"}}), HasSubstr("forward"));
}

TEST(Diagrams, TheirNumbersAreSavedAsCsv) {
    const QTemporaryDir folder;
    const auto tableOf = [&](const char* view) {
        saveShownCurves(folder.filePath("a.csv").toStdString(),
                        figureOfWorkings(signalOf("formula(5-2*n)", {2}), {{"view", view}}));
        QFile file(folder.filePath("a.csv"));
        return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
    };
    EXPECT_EQ(tableOf("butterfly"), "Row,Bit-reversed real,Bit-reversed imaginary,Stage 1 real,Stage 1 imaginary\n"
                                    "0,5,0,8,0\n1,3,0,2,0\n");
    EXPECT_THAT(tableOf("phasors"), testing::EndsWith("\n0,4,0\n0.5,1,0\n"));
    EXPECT_THROW(tableOf("matrix"), Error);
    EXPECT_THROW(tableOf("input,winding"), Error);
}

TEST(Diagrams, TheirSettingsAreAnimated) {
    Settings settings = settingsFromTexts({{"generate", "tone"}, {"shape", "16"}, {"view", "butterfly,phasors"}});
    const std::vector<ParameterInfo> parameters = animatedParameters(settings, {16});
    EXPECT_EQ(std::ranges::count(parameters, "winding", &ParameterInfo::name), 0);
    EXPECT_EQ(std::ranges::count(parameters, "phasor-time", &ParameterInfo::name), 1);
    ASSERT_EQ(std::ranges::count(parameters, "stage", &ParameterInfo::name), 1);
    EXPECT_EQ(std::ranges::find(parameters, "stage", &ParameterInfo::name)->maximum, 4);
    applyAnimation(settings, {"stage", 0, 4}, 0.7);
    EXPECT_EQ(settings.view.stage, 3);
}

class DiagramGestures : public WindowTest {
protected:
    PlotDriver open(const SettingTexts& texts, const char* plot) {
        launch(texts);
        awaitPicture();
        return {*m_window, plot};
    }
};

TEST_F(DiagramGestures, TheWindingFrequencyIsDraggedInOneUndoStepAndCatchesOnBins) {
    open({{"generate", "tone:frequency=5"}, {"shape", "32"}, {"rate", "64"}}, "magnitude");
    EXPECT_FALSE(find("section-workings").isVisible());
    click("arrange-workings");
    awaitPicture();
    EXPECT_TRUE(find("winding").isVisible());
    const PlotDriver centroid(*m_window, "centroid");
    const PlotDriver winding(*m_window, "winding");
    EXPECT_THAT(winding.picture().diagram->spots.at(0).reading, HasSubstr("wound at 10 Hz   centre of mass 0.5 "));

    const int steps = workspace().store().history().count();
    centroid.press(centroid.at(2.5));
    EXPECT_NEAR(settings().view.windingFrequency.value(), 5, 0.03);
    centroid.move(centroid.at(7) + QPointF(1, 0));
    centroid.release(centroid.at(7));
    EXPECT_EQ(settings().view.windingFrequency, 14);
    EXPECT_EQ(workspace().store().history().count(), steps + 1);
    awaitPicture();
    EXPECT_THAT(winding.picture().diagram->spots.at(0).reading, HasSubstr("wound at 14 Hz   centre of mass 0 "));

    m_window->grid().bringIntoFocus(PlotKind::Magnitude);
    awaitPicture();
    const PlotDriver magnitude(*m_window, "magnitude");
    magnitude.drag(magnitude.at(12), magnitude.at(9));
    EXPECT_EQ(settings().view.windingFrequency, 18);
}

TEST_F(DiagramGestures, AnOutputLightsItsPathsUnderThePointerAndStaysLitOnAClick) {
    const PlotDriver plot = open({{"generate", "noise"}, {"shape", "8"}, {"view", "butterfly"}}, "butterfly");
    const auto litPixels = [&] {
        const QImage image = plot.canvas().grab().toImage().convertToFormat(QImage::Format_RGB32);
        const auto* const pixels = reinterpret_cast<const QRgb*>(image.constBits());
        return std::count(pixels, pixels + image.sizeInBytes() / 4, currentTheme().series(litColour).rgb());
    };
    const std::vector<DiagramSpot> spots = plot.picture().diagram->spots;
    const QPointF place = std::ranges::find(spots, 5, &DiagramSpot::output)->box.center();
    const QPointF point = plot.at(place.x(), place.y());
    EXPECT_EQ(litPixels(), 0);
    plot.hover(point);
    EXPECT_GT(litPixels(), 500);
    EXPECT_FALSE(settings().view.litBin);
    plot.hover({1, 1});
    EXPECT_EQ(litPixels(), 0);

    plot.drag(point, point);
    EXPECT_EQ(settings().view.litBin, 5);
    plot.wheel(point, 2);
    EXPECT_TRUE(m_window->grid().zoom().empty());
    type("stage", "1");
    EXPECT_EQ(settings().view.stage, 1);
    EXPECT_FALSE(find("phasor-time").isVisible());
}

TEST_F(DiagramGestures, ACurveIsDrawnByHandAndThePhasorsTurnUntilStopped) {
    const PlotDriver plot = open({{"generate", "curve"}, {"shape", "8"}, {"view", "phasors"}}, "phasors");
    const QTransform toPlaces = plot.picture().diagram->toPlane.value().inverted();
    const auto at = [&](double real, double imaginary) {
        const QPointF place = toPlaces.map(QPointF(real, imaginary));
        return plot.at(place.x(), place.y());
    };
    plot.drag(at(0, 0), at(0, 0));
    EXPECT_FALSE(settings().source.generator.text) << "A click draws nothing.";
    plot.press(at(0.5, 0.5));
    for (const QPointF corner : {at(-0.5, 0.5), at(-0.5, -0.5), at(0.5, -0.5)})
        plot.move(corner);
    plot.release(at(0.5, -0.5));
    awaitPicture();
    EXPECT_LT(std::abs(outcome().result.input.value({1}) - std::complex(0.0, 0.5)), 0.01);
    EXPECT_LT(std::abs(outcome().result.input.value({7}) - std::complex(0.5, 0.0)), 0.01);

    const QPointF button = plot.at(14, plot.geometry().area.height() - 14);
    plot.drag(button, button);
    EXPECT_TRUE(eventually([&] { return settings().view.phasorTime > 0.305; }));
    workspace().store().history().undo();
    QTest::qWait(60);
    EXPECT_FALSE(settings().view.phasorTime) << "One undo takes all of the turning back, and stops it.";
}

} // namespace
} // namespace fftx
