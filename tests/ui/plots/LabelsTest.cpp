#include "paint/CurvePainter.h"
#include "paint/FigurePage.h"
#include "paint/PlotLabels.h"
#include "products/ProductStore.h"
#include "scene/PlotHeader.h"
#include "support/ComputedResults.h"

#include <QPainter>
#include <QSet>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

namespace fftx {
namespace {

Figure labelledFigure(const Dataset& data, const SettingTexts& texts) {
    const Settings settings = settingsFromTexts(texts);
    return {.result = resultOf(data, texts), .view = settings.view, .dressing = settings.figure};
}

Dataset latticeInMetres() {
    Dataset data = signalOf("formula(cos(2*pi*(5*x+3*y))+cos(2*pi*(7*y-2*x))+cos(2*pi*9*x))", {32, 32});
    data.axes = {{.name = "y", .step = 2e-10, .unit = "m"}, {.name = "x", .step = 2e-10, .unit = "m"}};
    return data;
}

/// In which a unit of the layout is a pixel.
FigureStyle styleInUnits(QSize size) {
    return {.size = size, .dpi = 96};
}

/// No text leaves its tile or meets another, those outside the data stay off it, and those inside stay off its curves.
void expectLegible(const Picture& picture, const PlotGeometry& plot) {
    const PlotType type(plot.family);
    const PlotLabels labels = placeLabels(picture, plot, type);
    std::vector<PlotText> inside;
    for (const PlacedMark& mark : labels.marks)
        inside.insert(inside.end(), mark.lines.begin(), mark.lines.end());
    if (labels.scaleBar)
        inside.push_back({"scale bar", labels.scaleBar->box});
    for (const PlotText& text : inside) {
        EXPECT_TRUE(QRectF(plot.area).contains(text.box)) << text.text.toStdString();
        for (const PeakMark& peak : picture.peaks)
            EXPECT_FALSE(peak.place && text.box.contains(plot.pointOf(*peak.place))) << text.text.toStdString();
        for (const Curve& curve : picture.curves) {
            const auto isHidden = [&](const CurvePoint& point) {
                const QPointF top = plot.pointOf({point.place, point.high});
                return !point.isHidden && top.x() > text.box.left() && top.x() < text.box.right() &&
                       top.y() < text.box.bottom();
            };
            // A cursor's tag may lie under a curve.
            EXPECT_TRUE(text.text == "A" || std::ranges::none_of(curve.points, isHidden)) << text.text.toStdString();
        }
    }
    std::vector<PlotText> all = plot.texts;
    for (const PlotText& text : all)
        EXPECT_LE(type.metrics(text.role).horizontalAdvance(text.text),
                  text.isTurned ? text.box.height() : text.box.width());
    for (const LegendKey& key : plot.keys)
        all.push_back({"key", key.box});
    for (const PlotText& text : all) {
        EXPECT_TRUE(QRectF({}, plot.size).contains(text.box)) << text.text.toStdString();
        EXPECT_FALSE(text.box.intersects(plot.area) || text.box.intersects(plot.bar)) << text.text.toStdString();
    }
    all.insert(all.end(), inside.begin(), inside.end());
    for (std::size_t i = 0; i < all.size(); ++i) {
        for (std::size_t other = 0; other < i; ++other)
            EXPECT_FALSE(all[i].box.adjusted(0.01, 0.01, -0.01, -0.01).intersects(all[other].box))
                << all[i].text.toStdString() << " meets " << all[other].text.toStdString();
    }
}

std::vector<Figure> figuresOfEveryKind() {
    const char* tones = "formula(cos(2*pi*40*x)+0.1*cos(2*pi*44*x)+0.3*cos(2*pi*80*x)+cos(2*pi*250*x)+1e-3*sin(n*n))";
    std::vector<Figure> figures{
        labelledFigure(signalOf(tones, {512}, 48000), {{"peaks", "6"}, {"scale", "psd"}, {"view", "magnitude,phase"}}),
        labelledFigure(signalOf(tones, {512}, 1e-7),
                       {{"peaks", "4"}, {"frequency-axis", "period"}, {"linear", "true"}}),
        labelledFigure(signalOf("chirp", {600}, 2e6),
                       {{"segment", "64"}, {"centre", "1.09e9"}, {"view", "input,spectrogram,magnitude"}}),
        labelledFigure(signalOf("formula(1e5+1e-3*sin(n))", {40}),
                       {{"view", "input,real,phase,error"}, {"unwrap", "true"}}),
        labelledFigure(latticeInMetres(), {{"peaks", "6"}, {"view", "input,magnitude,radial"}}),
        labelledFigure(signalOf("noise", {4, 6, 24}), {{"peaks", "3"}, {"view", "magnitude,side,top"}}),
        labelledFigure(signalOf(tones, {512}, 8000), {{"peaks", "3"}, {"frequency-axis", "log"}})};
    for (int run = 1; run < 12; ++run)
        figures.back().pinned.push_back(
            {resultOf(signalOf("noise", {64}, 8000)), fmt::format("run {} of a long day", run), run});
    return figures;
}

TEST(Labels, NoneOverlapsIsCutOffOrHidesAPeakInAFigure) {
    std::mt19937 random(1);
    const auto between = [&](int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); };
    for (Figure figure : figuresOfEveryKind()) {
        for (int trial = 0; trial < 16; ++trial) {
            const QSize size(between(130, trial % 2 ? 420 : 1000), between(100, trial % 4 < 2 ? 320 : 700));
            figure.dressing = {.hasScaleBar = between(0, 2) == 0, .hasPanelLetters = between(0, 1) == 0};
            if (between(0, 2) == 0)
                figure.dressing.texts = {
                    {"title", std::string(90, 'W')}, {"x", std::string(60, 'x')}, {"y", "Level of the sensor"}};
            SCOPED_TRACE(
                fmt::format("{} at {}x{}, trial {}", figure.result.job.data.name, size.width(), size.height(), trial));
            const FigurePage page(figure, styleInUnits(size), 1);
            std::vector<QRectF> taken{page.title().box};
            for (const FigurePage::Panel& panel : page.panels()) {
                expectLegible(panel.picture, panel.geometry);
                const QRectF tile(panel.corner, panel.geometry.size);
                EXPECT_TRUE(QRectF({}, page.size()).contains(tile));
                EXPECT_TRUE(std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(tile); }));
                taken.push_back(tile);
            }
        }
    }
}

TEST(Labels, NorDoThoseOfMeasurementsAndOfTilesOnScreen) {
    std::mt19937 random(2);
    const auto between = [&](int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); };
    ProductStore store;
    for (const Figure& figure : figuresOfEveryKind()) {
        const PlanPointer plan = plansOfFigure(figure).front();
        for (int trial = 0; trial < 16; ++trial) {
            const QSize size(between(100, trial % 2 ? 320 : 900), between(60, trial % 4 < 2 ? 220 : 600));
            SCOPED_TRACE(fmt::format("{} at {}x{}", figure.result.job.data.name, size.width(), size.height()));
            Picture picture = makePicture(plan, layOutPlot(*plan, {}, nullptr, size, 1).viewport,
                                          [&](const Question& question) { return store.answer(question); });
            for (int mark = 0; mark < 7 && !picture.curves.empty(); ++mark) {
                const std::vector<CurvePoint>& points = picture.curves.back().points;
                const CurvePoint& point = points[random() % points.size()];
                picture.findings.marks.push_back(
                    {{point.place, point.high}, mark < 2 ? "A" : fmt::format("H{}", mark), mark < 2});
                picture.findings.readings.push_back({"Distortion", "SINAD", "−60.1 dB"});
            }
            picture.hasNan = trial % 3 == 0;
            expectLegible(picture,
                          layOutPlot(*plan, {}, &picture, size, 1, ImageScales::Shown, {.isFigure = trial % 5 == 0}));
        }
    }
}

TEST(Labels, APlotWithRoomHasThemAll) {
    const FigurePage page(figuresOfEveryKind().front(), styleInUnits({800, 600}), 1);
    auto [corner, plot, picture] = page.panels().front();
    picture.findings.marks = {{{120, plot.values.low + 1}, "H3"}, {{200, 0}, "A", true}};
    const PlotLabels labels = placeLabels(picture, plot, PlotType({}));
    EXPECT_EQ(labels.marks.size(), picture.peaks.size() + 2);
    for (const PlacedMark& mark : labels.marks) {
        const bool isLow = mark.point.y() > plot.area.bottom() - 20 && mark.shape == MarkShape::Harmonic;
        EXPECT_TRUE(isLow || !mark.lines.empty()) << mark.point.x();
    }
    picture.findings.readings = {{"Distortion", "THD", "−60.1 dB"}};
    for (const bool isFigure : {false, true}) {
        const PlotGeometry again =
            layOutPlot(*picture.plan, {}, &picture, plot.size, 1, ImageScales::Shown, {.isFigure = isFigure});
        EXPECT_EQ(std::ranges::count(again.texts, "−60.1 dB", &PlotText::text), isFigure ? 1 : 0);
    }
}

TEST(Labels, ACaptionKeepsOffALatticesWeakerSpots) {
    const Dataset lattice =
        signalOf("formula(cos(2*pi*20*x)+0.1*cos(2*pi*(20*x+4*y))+0.1*cos(2*pi*(20*x-4*y)))", {96, 96});
    const FigurePage page(labelledFigure(lattice, {{"peaks", "1"}}), styleInUnits({560, 480}), 1);
    const auto& [corner, plot, picture] = page.panels().front();
    const PlacedMark mark = placeLabels(picture, plot, PlotType({})).marks.at(0);
    EXPECT_FALSE(mark.lines.empty());
    for (const double bins : {-4, 4})
        EXPECT_FALSE(mark.box.contains(plot.pointOf(picture.peaks.at(0).place.value() + QPointF(0, bins))));
}

TEST(Labels, NamesThatDifferAreNeverCutAlike) {
    const PlotType type({});
    const std::string same(40, 'm');
    for (const double width : {60.0, 90.0, 150.0}) {
        QStringList names{"short"};
        for (const char* difference : {"1", "2", "12", "13", "x"}) {
            names << plainLine(fmt::format("{0}{1}{0}", same, difference))
                  << plainLine(fmt::format("{0}{1}{0}b{0}", same, difference)) << plainLine(difference + same);
        }
        const QStringList shown = shortenedNames(names, type, width);
        EXPECT_EQ(QSet<QString>(shown.begin(), shown.end()).size(), names.size()) << shown.join('\n').toStdString();
        for (const QString& name : shown)
            EXPECT_LE(type.width(name, TextRole::Small), width);
    }
}

TEST(PlotRoom, TheDataStaysLarge) {
    Figure figure = labelledFigure(latticeInMetres(), {{"view", "input,magnitude"}, {"scale", "psd"}});
    // 85 by 45 mm.
    const FigureStyle column{.size = {1004, 531}, .dpi = 300, .fontPoints = 7};
    const FigurePage page(figure, column, 1);
    for (const FigurePage::Panel& panel : page.panels()) {
        EXPECT_GT(panel.geometry.area.width() * FigurePage::unitSize(column) * 25.4 / 300, 28);
        EXPECT_EQ(panel.geometry.area.size(), page.panels().front().geometry.area.size());
        EXPECT_TRUE(panel.geometry.hasScaleBar);
    }
    const Picture& picture = page.panels().back().picture;
    const PlotGeometry inFocus = layOutPlot(*picture.plan, {}, &picture, {740, 560}, 1);
    EXPECT_GE(inFocus.area.height(), 480);
    EXPECT_FALSE(inFocus.histogram.isEmpty());
    EXPECT_GE(layOutPlot(*picture.plan, {}, &picture, {250, 170}, 1, ImageScales::Hidden).area.height(), 135);
}

TEST(PlotRoom, PlotsOnOneFrequencyAxisLineUp) {
    const Figure figure =
        labelledFigure(signalOf("noise", {256}, 8000), {{"view", "magnitude,phase,real"}, {"unwrap", "true"}});
    for (const QSize size : {QSize(413, 316), QSize(900, 400)}) {
        const FigurePage page(figure, styleInUnits(size), 1);
        const FigurePage::Panel& top = page.panels().front();
        const QRect onScreen = layOutPlot(*top.picture.plan, {}, &top.picture, {700, 400}, 1).area;
        for (const auto& [corner, plot, picture] : page.panels()) {
            EXPECT_EQ(corner.x() + plot.area.left(), top.geometry.area.left());
            EXPECT_EQ(plot.area.width(), top.geometry.area.width());
            const QRect lower = layOutPlot(*picture.plan, {}, &picture, {700, 120}, 1).area;
            EXPECT_EQ(std::pair(lower.left(), lower.right()), std::pair(onScreen.left(), onScreen.right()));
        }
    }
}

TEST(ScaleBars, AreRoundAndAsLongAsTheySayAtAnyZoom) {
    Figure figure = labelledFigure(latticeInMetres(), {{"view", "input,magnitude"}, {"scale-bar", "true"}});
    for (const double cells : {32.0, 9.0}) {
        for (const PlanPointer& plan : plansOfFigure(figure))
            plan->x.setViewIn(figure.zoom, {-0.5, cells - 0.5});
        const FigurePage page(figure, styleInUnits({900, 450}), 1);
        for (const auto& [corner, plot, picture] : page.panels()) {
            const ScaleBar bar = placeLabels(picture, plot, PlotType({})).scaleBar.value();
            const QStringList words = bar.label.text.split(' ');
            const bool isSpectrum = picture.plan->isSpectrum;
            EXPECT_THAT(words.at(0).toStdString(), testing::MatchesRegex("[0.]*[125]0*"));
            EXPECT_THAT(words.at(1).toStdString(), testing::MatchesRegex(isSpectrum ? "nm⁻¹" : "[np]m"));
            const double cell = isSpectrum ? 1 / (32 * 0.2) : words.at(1) == "nm" ? 0.2 : 200;
            EXPECT_NEAR(bar.bar.width() / plot.area.width() * cells * cell / words.at(0).toDouble(), 1, 1e-9);
        }
    }
}

/// The pixels of a plot of these curves that are close to each one's colour.
std::vector<int> pixelsOfEachCurve(const std::vector<Curve>& curves, bool isVector) {
    const Picture picture{
        .plan = std::make_shared<PlotPlan>(PlotPlan{.isSpectrum = true, .rangeRule = RangeRule::Decibels}),
        .curves = curves};
    const PlotGeometry plot{.area = {0, 0, 160, 200}, .viewport = {.x = {0, 160}}, .vertical = {0, 200}};
    QImage image(320, 400, QImage::Format_RGB32);
    image.fill(lightTheme().base);
    {
        QPainter painter(&image);
        painter.scale(2, 2);
        painter.setRenderHint(QPainter::Antialiasing);
        paintCurves(painter, picture, plot, lightTheme(), isVector);
    }
    std::vector<int> counts;
    // The rows of the crests.
    const std::span pixels(reinterpret_cast<const QRgb*>(image.constScanLine(150)), std::size_t{60} * image.width());
    for (const Curve& curve : curves) {
        const QRgb ink = curveColour(lightTheme(), curve.colour).rgb();
        counts.push_back(static_cast<int>(std::ranges::count_if(pixels, [&](QRgb pixel) {
            return std::abs(qRed(pixel) - qRed(ink)) + std::abs(qGreen(pixel) - qGreen(ink)) +
                       std::abs(qBlue(pixel) - qBlue(ink)) <
                   40;
        })));
    }
    return counts;
}

TEST(OverlaidCurves, EachShowsThoughTheyAreNoisyOrTheSame) {
    std::mt19937 random(3);
    std::vector<Curve> noisy;
    std::vector<Curve> same;
    for (int colour = 0; colour < 5; ++colour) {
        noisy.push_back({.colour = colour, .isExact = false});
        same.push_back({.colour = colour});
        for (int x = 0; x < 160; ++x) {
            noisy.back().points.push_back({x + 0.5, 70.0 + random() % 20, 100.0 + random() % 20});
            same.back().points.push_back({x + 0.5, 110 + 10 * std::sin(x / 20.0), 110 + 10 * std::sin(x / 20.0)});
        }
    }
    std::vector<Curve> sameNoise(2, noisy.front());
    sameNoise.back().colour = 1;
    for (const bool isVector : {false, true}) {
        for (const std::vector<Curve>& curves : {noisy, same, sameNoise}) {
            const auto [least, most] = std::ranges::minmax(pixelsOfEachCurve(curves, isVector));
            EXPECT_GT(least, 40);
            EXPECT_GT(6 * least, most);
        }
    }
}

} // namespace
} // namespace fftx
