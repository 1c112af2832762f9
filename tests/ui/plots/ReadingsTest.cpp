#include "paint/FigurePage.h"
#include "products/ProductStore.h"
#include "scene/PlotPlans.h"
#include "scene/Readout.h"
#include "support/ComputedResults.h"

#include <gmock/gmock.h>

#include <numbers>

namespace fftx {
namespace {

using testing::HasSubstr;

class Readings : public testing::Test {
protected:
    /// 1 V at 100.4 Hz with its third harmonic at -40 dB, for a second.
    static Dataset toneInMillivolts() {
        Dataset data = signalOf("noise", {1000}, 1000);
        data.values = Array::uninitialized(DType::Float64, {1000});
        for (Index n = 0; n < 1000; ++n) {
            const double phase = 2 * std::numbers::pi * 0.1004 * static_cast<double>(n);
            data.values.at<double>({n}) = 1000 * std::sin(phase) + 10 * std::sin(3 * phase);
        }
        data.unit = "mV";
        return data;
    }

    /// Noise, and the same doubled and three samples later.
    static Dataset delayedNoise() {
        const Array noise = signalOf("noise", {8195}).values;
        Dataset data = plainDataset(Array::uninitialized(DType::Float64, {8192, 2}));
        for (Index n = 0; n < 8192; ++n) {
            data.values.at<double>({n, 0}) = noise.value({n + 3}).real();
            data.values.at<double>({n, 1}) = 2000 * noise.value({n}).real();
        }
        data.axes = {{.name = "time", .step = 1.0 / 256, .unit = "s"}, {.name = "channel", .labels = {"in", "out"}}};
        data.channelAxis = 1;
        data.channelUnits = {"V", "mV"};
        return data;
    }

    const Picture& show(const Result& result, const SettingTexts& texts, PlotKind kind = PlotKind::Magnitude) {
        const PlanPointer plan = planPlot(kind, Scene(result, settingsFromTexts(texts).view));
        const Viewport viewport = layOutPlot(*plan, {}, nullptr, {1400, 600}, 1).viewport;
        m_picture = makePicture(plan, viewport, [this](const Question& question) { return m_store.answer(question); });
        return m_picture;
    }
    const Picture& show(const Dataset& data, const SettingTexts& texts, PlotKind kind = PlotKind::Magnitude) {
        return show(resultOf(data, texts), texts, kind);
    }

    std::string reading(const std::string& group, const std::string& name) const {
        for (const GaugeReading& reading : m_picture.findings.readings) {
            if (reading.group == group && reading.name == name)
                return reading.value;
        }
        return "missing";
    }

    std::string hover(QPointF place) {
        const PlotGeometry plot = layOutPlot(*m_picture.plan, {}, &m_picture, {1400, 600}, 1);
        const auto lookUp = [this](const Question& question) { return std::optional(m_store.answer(question)); };
        return readPlot(m_picture, plot, plot.pointOf(place), lookUp).text.toStdString();
    }

    double drawnAt(Index position) const {
        const Layer& layer = m_picture.plan->layers.at(0);
        return layer.factor * exactFrame(layer.source, wholeRequest(layer.source.section, layer.quantity))
                                  .values.value({0, position})
                                  .real();
    }

private:
    ProductStore m_store;
    Picture m_picture;
};

TEST_F(Readings, APeakHasOneLevelWhereverItIsRead) {
    const Picture& picture = show(toneInMillivolts(), {{"scale", "amplitude"},
                                                       {"decibels", "dbm"},
                                                       {"window", "hann"},
                                                       {"peaks", "2"},
                                                       {"distortion", "true"},
                                                       {"band-power", "90,110"},
                                                       {"cursors", "100,301"}});
    EXPECT_EQ(picture.plan->value.unit, "dBm");
    const PeakMark& peak = picture.peaks.at(0);
    EXPECT_EQ(peak.level, "10.0 dBm");
    EXPECT_EQ(peak.caption.back(), peak.level);
    EXPECT_EQ(reading("Cursors", "A, peak"), peak.level);
    EXPECT_EQ(reading("Band", "Level"), peak.level);
    EXPECT_THAT(hover({100, 9}), testing::AllOf(HasSubstr("9.09 dBm"), HasSubstr("peak at 100.4 Hz: 10.0 dBm")));
    EXPECT_EQ(reading("Cursors", "B − A"), "200.8 Hz");
    EXPECT_EQ(reading("Cursors", "B − A, level"), "-40.0 dB");
    EXPECT_EQ(reading("Distortion", "THD"), "-40.0 dB (1%)");
    EXPECT_EQ(picture.plan->measuredBand, (Interval{90, 110}));

    const std::vector<PointMark>& marks = picture.findings.marks;
    EXPECT_NEAR(marks.at(0).place.y(), peak.placeWhenShown.y(), 1e-3);
    EXPECT_EQ(marks.at(2).label, "H3");
    EXPECT_NEAR(marks.at(2).place.x(), 301.2, 1e-6);
    EXPECT_NEAR(marks.at(2).place.y(), -30, 1e-3);
    EXPECT_EQ(std::ranges::count(marks, true, &PointMark::isCursor), 2);
}

TEST_F(Readings, TopsOfTheNoiseGetNoLabel) {
    Dataset data = signalOf("noise", {8192}, 1000);
    data.values = data.values.copy(DType::Float64);
    for (Index n = 0; n < 8192; ++n)
        data.values.at<double>({n}) +=
            1000 * std::sin(0.3 * static_cast<double>(n)) + std::sin(0.9 * static_cast<double>(n));
    for (SettingTexts texts : {SettingTexts{},
                               {{"window", "hann"}, {"pad", "10000"}},
                               {{"window", "hann"}, {"segment", "512"}},
                               {{"window", "hann"}, {"segment", "512"}, {"average", "max"}}}) {
        texts.emplace_back("peaks", "5");
        EXPECT_EQ(show(data, texts).peaks.size(), 2U) << texts.size();
    }
}

TEST_F(Readings, NorDoRipplesOnAResonanceOrTheNoiseOfAnImage) {
    Dataset data = signalOf("noise", {65536}, 1000);
    data.values = data.values.copy(DType::Float64);
    for (Index n = 2; n < 65536; ++n)
        data.values.at<double>({n}) += 1.8 * data.values.at<double>({n - 1}) - 0.94 * data.values.at<double>({n - 2});
    EXPECT_EQ(show(data, {{"window", "hann"}, {"segment", "1024"}, {"peaks", "5"}}).peaks.size(), 1U);

    Dataset image = signalOf("noise", {96, 128}, 1);
    image.values = image.values.copy(DType::Float64);
    for (Index y = 0; y < 96; ++y) {
        for (Index x = 0; x < 128; ++x)
            image.values.at<double>({y, x}) +=
                std::sin(0.3 * double(x) + 0.8 * double(y)) + 0.4 * std::sin(1.1 * double(x) - 0.2 * double(y));
    }
    for (SettingTexts texts : {SettingTexts{}, {{"window", "hann"}, {"pad", "128x200"}}, {{"axes", "1,0"}}}) {
        texts.emplace_back("peaks", "6");
        EXPECT_EQ(show(image, texts).peaks.size(), 2U) << texts.size();
    }
}

TEST_F(Readings, OverlaidNoiseSaysThatItsLinesAreTops) {
    const auto notesOf = [&](const Shape& shape) {
        Dataset data = signalOf("noise", shape, 1000);
        data.channelAxis = 1;
        return show(data, {}).notes;
    };
    EXPECT_THAT(notesOf({8192, 2}), testing::ElementsAre(HasSubstr("tops")));
    EXPECT_THAT(notesOf({8192, 1}), testing::IsEmpty());
}

TEST_F(Readings, ACursorOffAPeakReadsItsBinAndSaysSo) {
    show(toneInMillivolts(), {{"scale", "asd"}, {"decibels", "dbv"}, {"window", "hann"}, {"cursors", "102.2"}});
    EXPECT_EQ(reading("Cursors", "A"), "102 Hz");
    EXPECT_EQ(reading("Cursors", "A, bin"), withDecimals(drawnAt(102), 1) + " dBV/√Hz");
}

TEST_F(Readings, OtherUnitsStayInTheirOwnDecibels) {
    Dataset data = toneInMillivolts();
    data.unit = "g";
    const Picture& picture = show(data, {{"scale", "amplitude"}, {"decibels", "dbv"}});
    EXPECT_EQ(picture.plan->value.unit, "dB re 1 g");
    EXPECT_THAT(picture.plan->notes, testing::Contains(HasSubstr("not in volts")));
}

TEST_F(Readings, ATransferFunctionIsABodePlot) {
    const SettingTexts texts{{"scale", "transfer"}, {"segment", "256"}, {"window", "hann"}, {"unwrap", "true"}};
    const PlanPointer gain = show(delayedNoise(), texts).plan;
    EXPECT_EQ(gain->x.mode, FrequencyAxis::Log);
    EXPECT_EQ(gain->value.unit, "dB");
    EXPECT_EQ(gain->layers.size(), 1U);
    EXPECT_THAT(gain->notes, testing::Contains("out against in"));
    EXPECT_NEAR(drawnAt(64), 20 * std::log10(2), 0.15);
    show(delayedNoise(), texts, PlotKind::Phase);
    EXPECT_NEAR(drawnAt(64), -270, 1);
    show(delayedNoise(), texts, PlotKind::Coherence);
    EXPECT_NEAR(drawnAt(64), 1, 0.01);
}

TEST_F(Readings, WhatCannotBeMeasuredSaysWhy) {
    EXPECT_THAT(show(delayedNoise(), {{"scale", "transfer"}}, PlotKind::Coherence).message, HasSubstr("always 1"));
    EXPECT_THAT(show(toneInMillivolts(), {{"scale", "cross"}, {"peaks", "3"}}).message, HasSubstr("only one"));
    EXPECT_THAT(show(delayedNoise(), {{"scale", "cross"}, {"reference", "gone"}}).message, HasSubstr("no channel"));
    show(signalOf("noise", {32, 32}), {{"distortion", "true"}});
    EXPECT_THAT(reading("Distortion", "Not measured"), HasSubstr("one axis"));
}

TEST_F(Readings, APeakInAnotherSliceCanBeBroughtIntoView) {
    Dataset data = plainDataset(Array::uninitialized(DType::Float64, {16, 16, 16}));
    for (Index i = 0; i < data.values.size(); ++i) {
        const Index turns = 3 * (i / 256) + 4 * (i / 16) + 4 * i;
        data.values.data<double>()[i] = 2 * std::cos(std::numbers::pi * static_cast<double>(turns) / 8);
    }
    const PeakMark hidden = show(data, {{"scale", "amplitude"}, {"peaks", "1"}}).peaks.at(0);
    EXPECT_FALSE(hidden.place);
    EXPECT_EQ(hidden.positions, (Shape{11, -1, -1}));
    EXPECT_EQ(hidden.angle, "45.00°, 27.9°") << "It rises by 3 in the root of 4² + 4².";
    EXPECT_EQ(hidden.level, "6.0 dB") << "The wave's own amplitude, as the spectrum command gives it.";

    const Picture& picture = show(data, {{"scale", "amplitude"}, {"peaks", "1"}, {"position", "11"}});
    EXPECT_EQ(picture.peaks.at(0).place, hidden.placeWhenShown);
    EXPECT_EQ(picture.plan->x.name, "x frequency");
    EXPECT_THAT(hover(hidden.placeWhenShown), testing::AllOf(HasSubstr("angle 45.0°"), HasSubstr("twin: 6.0 dB")));
}

} // namespace
} // namespace fftx
