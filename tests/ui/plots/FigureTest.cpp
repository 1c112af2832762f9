#include "paint/FigurePage.h"
#include "support/ComputedResults.h"

#include <QFile>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QXmlStreamReader>
#include <gmock/gmock.h>

namespace fftx {
namespace {

QByteArray savedFigureBytes(const char* name, const Figure& figure, const FigureStyle& style) {
    const QTemporaryDir folder;
    saveFigure(folder.filePath(name).toStdString(), figure, style);
    QFile file(folder.filePath(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// Every plot that suits the data is drawn, with a usable range; the others are refused with a reason.
int drawablePlotCount(const Dataset& data, const SettingTexts& texts) {
    Figure figure{resultOf(data, texts), {}, settingsFromTexts(texts).view};
    int count = 0;
    for (std::size_t kind = 0; !isDiagram(static_cast<PlotKind>(kind)); ++kind) {
        figure.view.plots = {static_cast<PlotKind>(kind)};
        try {
            plansOfFigure(figure);
        } catch (const Error& error) {
            EXPECT_FALSE(error.advice().empty());
            continue;
        }
        const FigureStyle style{.size = {320, 240}, .dpi = 96};
        const FigurePage page(figure, style, 1);
        Zoom ranges;
        page.addRangesTo(ranges);
        EXPECT_TRUE(std::isnormal(ranges.begin()->second.size())) << ranges.begin()->first;
        EXPECT_EQ(renderDrawing(page.drawing(), style).size(), style.size);
        ++count;
    }
    return count;
}

TEST(Figures, RowsThatRunUpwardAreDrawnFromTheBottomWithFittingUnits) {
    Dataset data = signalOf("noise", {16, 16});
    data.axes = {{.name = "y", .step = 5e-9, .unit = "m"}, {.name = "x", .step = 5e-9, .unit = "m"}};
    for (const bool runsUpward : {false, true}) {
        data.axes[0].runsUpward = runsUpward;
        Figure figure{resultOf(data, {})};
        figure.view.plots = {PlotKind::Input, PlotKind::Magnitude, PlotKind::Phase};
        for (const auto& plan : plansOfFigure(figure))
            EXPECT_EQ(plan->y.runsDown, !runsUpward);
        const QByteArray svg = savedFigureBytes("a.svg", figure, {});
        EXPECT_TRUE(svg.contains("(nm)") && svg.contains("(1/nm)"));
        EXPECT_FALSE(svg.contains("1/m)"));
    }
}

TEST(Figures, EveryKindOfPlotDrawsAwkwardData) {
    const SettingTexts busy{
        {"peaks", "3"}, {"scale", "psd"}, {"frequency-axis", "period"}, {"unwrap", "true"}, {"terms", "2"}};
    for (const SettingTexts& texts : {SettingTexts{}, busy}) {
        for (const char* generator :
             {"noise", "noise:complex=1", "formula(0)", "formula(1/(n-1))", "formula(1e150*(n==0))"}) {
            SCOPED_TRACE(generator);
            EXPECT_EQ(drawablePlotCount(signalOf(generator, {1}), texts), 6);
            EXPECT_EQ(drawablePlotCount(signalOf(generator, {3}), texts), 6);
            EXPECT_EQ(drawablePlotCount(signalOf(generator, {2, 3, 4}), texts), 10);
        }
    }
    EXPECT_EQ(drawablePlotCount(signalOf("chirp", {999}), {{"segment", "64"}, {"frequency-axis", "log"}}), 7);
    EXPECT_EQ(drawablePlotCount(signalOf("noise", {5, 1, 6}),
                                {{"raw-order", "true"}, {"axes", "2,0"}, {"slice", "::-1,:,1:5"}}),
              9);
    EXPECT_EQ(drawablePlotCount(signalOf("noise", {4, 5, 6}), {{"sum", "0"}, {"inverse", "true"}}), 6);
    EXPECT_EQ(drawablePlotCount(signalOf("noise:complex=1", {9}), {{"type", "c2r"}}), 4);
}

TEST(Figures, SvgHoldsTextAndCurvesAndUsersTextStaysText) {
    Figure figure{resultOf(signalOf("noise", {500}, 8000))};
    figure.dressing.texts["title"] = "<b>a</b> & \x01\"b\"";
    const QByteArray svg = savedFigureBytes("a.svg", figure, {});
    QXmlStreamReader reader(svg);
    std::vector<std::string> texts;
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
            texts.push_back(reader.readElementText().simplified().toStdString());
    }
    EXPECT_FALSE(reader.hasError());
    EXPECT_THAT(texts, testing::IsSupersetOf({"<b>a</b> & \"b\"", "Frequency (kHz)", "Magnitude (dB)"}));
    EXPECT_FALSE(svg.contains("<image"));
}

TEST(Figures, TicksAreRoundInUnitsThatPeopleUse) {
    const auto ticksOf = [](const char* unit, Interval view, double pixels) {
        return ticksFor({.name = "Axis", .unit = unit}, view, pixels, 8);
    };
    const Ticks decades = ticksOf("s", {0, 1.4e9}, 300);
    EXPECT_EQ(decades.title, "Axis (year)");
    EXPECT_EQ(decades.labels.join(' '), "0 10 20 30 40");
    EXPECT_DOUBLE_EQ(decades.places[1], 10 * 365.25 * 86400);
    EXPECT_EQ(ticksOf("Hz", {1089e6, 1091e6}, 200).labels.join(' '), "1089 1090 1091");
    EXPECT_EQ(ticksOf("1/Å", {-0.045, 0.041}, 150).labels.join(' '), "−0.04 0.00 0.04");
}

TEST(Figures, AnAxisLabelNeverMisstatesItsNumbers) {
    const auto labelled = [](const QString& title, const char* unit, double high) {
        const Ticks ticks = ticksTitled(title, {.name = "Axis", .unit = unit}, {0, high}, 200, 8);
        return (ticks.labels.back() + ' ' + ticks.title).toStdString();
    };
    EXPECT_EQ(labelled("f (kHz)", "Hz", 4000), "4 f (kHz)");
    EXPECT_EQ(labelled("f [Hz]", "Hz", 4000), "4000 f [Hz]");
    EXPECT_EQ(labelled("Frequenz in MHz", "Hz", 4000), "0.004 Frequenz in MHz");
    EXPECT_EQ(labelled("Pitch", "Hz", 4000), "4 Pitch (kHz)");
    EXPECT_EQ(labelled("Pitch", "Hz", 400), "400 Pitch");
    EXPECT_EQ(labelled("Noise (×10⁻⁶ V²/Hz)", "V²/Hz", 4e-6), "4 Noise (×10⁻⁶ V²/Hz)");
    EXPECT_EQ(labelled("Noise (×10⁻⁹ V²/Hz)", "V²/Hz", 4e-6), "4000 Noise (×10⁻⁹ V²/Hz)");
    EXPECT_EQ(labelled("Age (years)", "s", 1.3e9), "40 Age (years)");
    EXPECT_EQ(labelled("q (µm⁻¹)", "1/m", 4e9), "4000 q (µm⁻¹)");
}

TEST(Figures, TextsSurviveTheSettingsAndReachTheirPanels) {
    Settings settings =
        settingsFromTexts({{"texts", "phase.y=Angle;notes="}, {"title", ""}, {"x-label", "Pitch (Hz)"}});
    settings.figure.texts["legend.a=b;\\"] = " c;d=\\;\n\\";
    EXPECT_EQ(settingsFromTexts(settingsToTexts(settings)), settings);
    EXPECT_THROW(settingsFromTexts({{"texts", "phase.z=Angle"}}), Error);
    EXPECT_THROW(settingsFromTexts({{"texts", "title=a;b"}}), Error);

    Figure figure{.result = resultOf(signalOf("noise", {64}, 8000), {{"scale", "rms"}}), .dressing = settings.figure};
    figure.view = settingsFromTexts({{"view", "input,magnitude,phase"}, {"scale", "rms"}}).view;
    figure.dressing.hasPanelLetters = true;
    const FigurePage page(figure, {}, 1);
    EXPECT_EQ(page.title().text, "");
    const auto textsOf = [&](int panel) {
        std::vector<std::string> texts;
        for (const PlotText& text : page.panels().at(panel).geometry.texts)
            texts.push_back(text.text.toStdString());
        return texts;
    };
    EXPECT_THAT(textsOf(0), testing::IsSupersetOf({"a", "Time (ms)"}));
    EXPECT_THAT(textsOf(1), testing::Not(testing::Contains(testing::HasSubstr("one-sided"))));
    EXPECT_THAT(textsOf(2), testing::IsSupersetOf({"c", "Angle", "Pitch (Hz)", "4000"}));
}

TEST(Figures, AFontIsUsedOrRefused) {
    Figure figure{resultOf(signalOf("noise", {64}))};
    const QString family = figureFonts().filter("Serif").value(0, figureFonts().front());
    figure.dressing.font = family.toUpper().toStdString();
    EXPECT_TRUE(savedFigureBytes("a.svg", figure, {}).contains("font-family=\"" + family.toUtf8()));
    figure.dressing.font = "No Such Grotesk";
    EXPECT_THROW(savedFigureBytes("a.svg", figure, {}), Error);
}

TEST(Figures, PagesHaveTheirPhysicalSize) {
    const Figure figure{resultOf(signalOf("noise", {64}))};
    const FigureStyle style{.size = {1200, 900}, .dpi = 300};
    const QByteArray pdf = savedFigureBytes("a.pdf", figure, style);
    EXPECT_TRUE(QString::fromLatin1(pdf).contains(QRegularExpression(R"(MediaBox \[0 0 288(\.0+)? 216(\.0+)?\])")));
    EXPECT_TRUE(pdf.contains("/FontFile2"));
    EXPECT_FALSE(pdf.contains("/Subtype /Image"));
    EXPECT_TRUE(savedFigureBytes("a.svg", figure, style).contains("width=\"101.6mm\""));
    EXPECT_EQ(QImage::fromData(savedFigureBytes("a.png", figure, style)).dotsPerMeterX(), 11811);
}

} // namespace
} // namespace fftx
