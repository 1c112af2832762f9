#include "documents/Lesson.h"
#include "lessons/BuiltInLessons.h"
#include "settings/SettingFields.h"

#include <gmock/gmock.h>

namespace fftx {
namespace {

Lesson lessonWithSteps(const std::string& steps) {
    return parseLesson(R"({"format": "fft-explorer lesson", "version": 1, "title": "Mine",
                           "settings": {"generate": "tone", "shape": 64, "window": "hann"},
                           "steps": [)" +
                           steps + "]}",
                       "/course/week1.fftlesson");
}

} // namespace

TEST(LessonFile, StepsChangeTheSharedSettings) {
    const Lesson lesson = lessonWithSteps(R"(
        {"text": "a", "settings": {"pad": 128}, "pin": {"window": null},
         "controls": [{"label": "W", "setting": "window", "choices": {"Hann": "HANN"}}]},
        {"text": "b", "settings": {"generate": null, "file": "data/bell.wav"}})");
    const LessonStep& first = lesson.steps.at(0);
    EXPECT_EQ(first.settings.prepare.window.kind, WindowKind::Hann);
    EXPECT_EQ(first.pinned.value().prepare.window.kind, WindowKind::None);
    EXPECT_EQ(first.pinned.value().prepare.pad.lengths, Shape{128});
    EXPECT_EQ(first.controls.at(0).choices.at(0).second, "hann");
    EXPECT_EQ(lesson.steps.at(1).settings.source.path, "/course/data/bell.wav");
    EXPECT_EQ(lesson.steps.at(1).settings.prepare.pad, Padding());
}

TEST(LessonFile, AMistakeIsNamedWithItsPlace) {
    const auto withControl = [](const std::string& rest) {
        return R"({"text": "b", "controls": [{"label": "L", )" + rest + "}]}";
    };
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {R"({"txet": "b"})", "Step 2.*txet"},
        {R"({"text": 5})", "Step 2.*'text' must be"},
        {R"("b")", "Step 2.*braces"},
        {"\n{\"text\": \"b\",}", "line 4"},
        {R"({"text": "b", "settings": {"windw": "hann"}})", "Step 2.*windw"},
        {R"({"text": "b", "pin": {"pre": "v = 0;"}})", "custom device code"},
        {withControl(R"("setting": "post", "choices": {"On": "v = 0;"})"), "custom device code"},
        {withControl(R"("setting": "pre", "prefix": "v = ", "max": 1)"), "custom device code"},
        {withControl(R"("setting": "window", "choices": {"On": "han"})"), "Step 2.*han"},
        {withControl(R"("parameter": "pitch", "max": 9)"), "Step 2.*pitch"},
        {withControl(R"("parameter": "frequency")"), "min below its max"}};
    for (const auto& [step, message] : mistakes) {
        const std::string steps = R"({"text": "a"},)" + step;
        EXPECT_THAT([&] { lessonWithSteps(steps); }, testing::ThrowsMessage<Error>(testing::ContainsRegex(message)));
    }
}

TEST(LessonFile, EveryBuiltInControlStartsOnAValueThatItOffers) {
    EXPECT_GE(builtInLessons().size(), 14);
    for (const Lesson& lesson : builtInLessons()) {
        for (const LessonStep& step : lesson.steps) {
            for (const LessonControl& control : step.controls) {
                if (control.choices.empty()) {
                    EXPECT_THAT(
                        control.numberIn(step.settings),
                        testing::Optional(testing::AllOf(testing::Ge(control.minimum), testing::Le(control.maximum))))
                        << step.text;
                } else {
                    const std::string value = settingField(control.setting).get(step.settings);
                    EXPECT_THAT(control.choices, testing::Contains(testing::Pair(testing::_, value))) << step.text;
                }
            }
        }
    }
}

} // namespace fftx
