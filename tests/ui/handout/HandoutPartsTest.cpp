#include "ShortLessons.h"
#include "handout/ControlStops.h"
#include "handout/HandoutFormats.h"
#include "handout/PrintedPictures.h"
#include "handout/StepFrames.h"
#include "lessons/BuiltInLessons.h"

#include <QJsonArray>
#include <gmock/gmock.h>

namespace fftx {
namespace {

using testing::HasSubstr;

TEST(HandoutStops, HoldTheWrittenValueTheEndsAndWhatTheTextNames) {
    const Lesson lesson = lessonOfSteps(R"({"text": "Drag it to 10.25, but not to 40.", "controls": [
        {"label": "A", "parameter": "frequency", "min": 3, "max": 13},
        {"label": "B", "setting": "roll", "min": -4, "max": 12, "whole": true},
        {"label": "C", "setting": "window", "choices": {"Hann": "hann", "None": "none"}}]})");
    const std::vector<ControlStops> stops = stopsOfControls(lesson.steps[0]);
    const auto essential = [&](int i) {
        return std::vector(stops[i].values.begin(), stops[i].values.begin() + static_cast<Index>(stops[i].essential));
    };
    EXPECT_THAT(essential(0), testing::ElementsAre(4, 3, 13, 10, 5, 10.25));
    EXPECT_THAT(stops[0].values, testing::IsSupersetOf({5.0, 7.2, 12.8}));
    EXPECT_EQ(essential(1).size(), 17);
    EXPECT_THAT(essential(2), testing::ElementsAre(1, 0));
}

TEST(HandoutStops, ASliderThatAListOverrulesReadsNothing) {
    const Lesson lesson = lessonOfSteps(R"({"text": "T", "settings": {"kernel": "gaussian:2"}, "controls": [
        {"label": "Sigma", "setting": "kernel", "prefix": "gaussian:", "min": 1, "max": 3},
        {"label": "Kernel", "setting": "kernel", "choices": {"Gaussian": "gaussian:2", "Box": "box:5"}}]})");
    const LessonStep& step = lesson.steps[0];
    EXPECT_THAT(settingsAtStops(step, stopsOfControls(step), {2, 0}).readings, testing::ElementsAre("3", "Gaussian"));
    EXPECT_THAT(settingsAtStops(step, stopsOfControls(step), {2, 1}).readings, testing::ElementsAre("", "Box"));
}

TEST(HandoutFrames, KeepToTheirBytesAndHoldTheirScales) {
    const Lesson lesson = lessonOfSteps(R"({"text": "T", "controls": [
        {"label": "A", "parameter": "amplitude", "min": 0.5, "max": 2},
        {"label": "F", "parameter": "frequency", "min": 1, "max": 30, "whole": true}]})");
    const auto pipeline = makeLocalPipeline();
    const HandoutMeans means{*pipeline};
    std::vector<std::string> warnings;
    JobTimes times;
    StepPlotter plotter(lesson, 0, means, times, warnings);
    PieceStore pieces;
    const QJsonObject step = framesOfStep(plotter, {70'000, 90'000, 1000, std::chrono::hours(1)}, pieces);
    EXPECT_LE(pieces.bytes() + embeddedJson(step).size(), 90'000);
    const QJsonArray frames = step["frames"].toArray();
    ASSERT_GE(frames.size(), 5);
    for (const QJsonValue frame : frames) {
        EXPECT_TRUE(frame["at"][0] == frames[0]["at"][0] || frame["at"][1] == frames[0]["at"][1]);
        // The first piece has the axes.
        EXPECT_EQ(frame["panels"][0]["pieces"][0], frames[0]["panels"][0]["pieces"][0]);
    }
}

/// The first step of a lesson, computed in this process.
struct PlottedHandoutStep {
    explicit PlottedHandoutStep(const QByteArray& step) : lesson(lessonOfSteps(step)) {}

    QJsonObject frames(double work) {
        PieceStore pieces;
        return framesOfStep(plotter, {10'000'000, 10'000'000, work, std::chrono::hours(1)}, pieces);
    }

    Lesson lesson;
    std::unique_ptr<Pipeline> pipeline = makeLocalPipeline();
    HandoutMeans means{*pipeline};
    JobTimes times;
    std::vector<std::string> warnings;
    StepPlotter plotter{lesson, 0, means, times, warnings};
};

TEST(HandoutStops, OfAnAngleAreEvenDegreesBeforeTheNumbersOfTheText) {
    const Lesson lesson =
        lessonOfSteps(R"({"text": "Bars 24 long, 1/2 of r<sup>2</sup>, vanish near 37°.", "controls": [
        {"label": "Turn", "parameter": "phase", "min": -90, "max": 90}]})");
    const std::vector<double> values = stopsOfControls(lesson.steps[0])[0].values;
    EXPECT_THAT(std::vector(values.begin(), values.begin() + 14),
                testing::UnorderedElementsAre(-90, -75, -60, -45, -30, -15, 0, 15, 30, 37, 45, 60, 75, 90));
    EXPECT_EQ(values.size(), 180 / 5 + 2);
}

TEST(HandoutStops, ReadAsOneWouldWriteThem) {
    const Lesson lesson = lessonOfSteps(R"({"text": "T", "settings": {"generate": "tone:frequency=1,amplitude=5e-5"},
        "controls": [{"label": "Tone", "parameter": "frequency", "min": 1, "max": 9},
                     {"label": "Tone, cycles", "parameter": "frequency", "min": 1, "max": 9},
                     {"label": "Level", "parameter": "amplitude", "min": 0, "max": 1}]})");
    const LessonStep& step = lesson.steps[0];
    EXPECT_THAT(settingsAtStops(step, stopsOfControls(step), {0, 0, 0}).readings,
                testing::ElementsAre("1 cycle", "1", "0.00005"));
    EXPECT_EQ(numberOfStop(-2.5e-12), "−2.5 × 10⁻¹²");
}

TEST(HandoutFrames, GoAlongEachSliderBeforeTheyGoToCombinations) {
    const QJsonObject step = PlottedHandoutStep(R"({"text": "T", "controls": [
        {"label": "A", "parameter": "amplitude", "min": 0, "max": 1},
        {"label": "F", "parameter": "frequency", "min": 3, "max": 5, "whole": true}]})")
                                 .frames(30);
    EXPECT_GE(step["controls"][0]["stops"].toInt(), 25);
    EXPECT_EQ(step["controls"][1]["stops"].toInt(), 3);
}

TEST(HandoutFrames, OfAFilterKeepTheResultUnderItsInputWhicheverTabIsNamed) {
    for (const QByteArray page : {"filter", "filter:result"}) {
        const QByteArray settings = R"("settings": {"kernel": "box:5", "filter-view": "input,kernel,result"})";
        const QJsonObject step =
            PlottedHandoutStep(R"({"text": "T", "page": ")" + page + "\", " + settings + "}").frames(1);
        EXPECT_EQ(step["frames"][0]["panels"][0]["title"].toString().toStdString(), "Input");
        EXPECT_EQ(step["frames"][0]["panels"][1]["title"].toString().toStdString(), "Convolution") << page.data();
    }
}

TEST(HandoutPrints, ShowTheFirstControlAtItsEndsAndWhereTheTextSays) {
    PlottedHandoutStep step(R"({"text": "Drag it to 10.25.", "controls": [
        {"label": "F", "parameter": "frequency", "min": 3, "max": 13}]})");
    std::vector<std::string> readings;
    for (const PrintedPictures::Variant& variant : printedPicturesOf(step.plotter).variants)
        readings.push_back(variant.reading);
    EXPECT_THAT(readings, testing::ElementsAre("3 cycles", "10.25 cycles", "13 cycles"));
}

TEST(HandoutTimes, AreTakenOnceForAJobAndAgainWhileUnsteady) {
    std::vector<Duration> tries{{7.5, 5}, {3.1, 0.1}, {9, 9}, {6, 6}, {8, 8}, {7, 7}};
    std::size_t taken = 0;
    const auto measure = [&] { return TimingReport{.transform = tries.at(taken++)}; };
    JobTimes times;
    Settings settings;
    EXPECT_TRUE(times.of(settings, measure).isSteady);
    settings.view.traceName = "The same job";
    EXPECT_EQ(times.of(settings, measure).report.transform.medianMs, 3.1);
    EXPECT_EQ(taken, 2);
    settings.transform.inverse = true;
    const JobTimes::Timing busy = times.of(settings, measure);
    EXPECT_FALSE(busy.isSteady);
    EXPECT_EQ(busy.report.transform.medianMs, 6);
}

TEST(HandoutTimes, ThatStayUnsteadyAreToldToAuthorAndReader) {
    PlottedHandoutStep step(R"({"text": "T", "measurements": true, "settings": {"backend": "fftw"}})");
    step.times.of(step.lesson.steps[0].settings, [] { return TimingReport{.transform = {7.5, 5}}; });
    EXPECT_THAT(step.plotter.writtenView().lines,
                testing::ElementsAre(testing::StartsWith("7.5"), HasSubstr("processor, "), HasSubstr("was busy")));
    EXPECT_THAT(step.warnings, testing::ElementsAre(HasSubstr("was busy")));
}

TEST(HandoutWords, NumberOnlyBuiltInLessons) {
    Lesson lesson = builtInLessons().at(12);
    EXPECT_EQ(courseWordsOf(lesson).heading, "Lesson 13 · " + lesson.chapter);
    EXPECT_EQ(courseWordsOf(lesson).next, "Next is lesson 14: " + builtInLessons().at(13).title);
    EXPECT_EQ(courseWordsOf(builtInLessons().back()).next, "");
    lesson.steps.pop_back();
    EXPECT_EQ(courseWordsOf(lesson).heading, lesson.chapter);
}

} // namespace
} // namespace fftx
