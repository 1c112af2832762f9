#include "bench/Results.h"
#include "documents/Lesson.h"
#include "lessons/BuiltInLessons.h"
#include "settings/SettingFields.h"

#include <QTemporaryDir>
#include <gmock/gmock.h>

namespace fftx {
namespace {

Lesson lessonWithSteps(const std::string& steps, int version = 2) {
    return parseLesson(R"({"format": "fft-explorer lesson", "version": )" + std::to_string(version) +
                           R"(, "title": "Mine",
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
        {R"({"text": "b", "page": "filtre"})", "Step 2.*no page 'filtre'"},
        {R"({"text": "b", "page": "benchmark:size"})", "Step 2.*no page"},
        {withControl(R"("setting": "band", "part": 2, "max": 9)"), "Step 2.*lacks"},
        {withControl(R"("parameter": "frequency", "unit": "Hz", "max": 9)"), "Step 2.*Hz"},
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

TEST(LessonFile, EverySweepIsAPage) {
    for (const std::string_view sweep : enumNames(Preset{}))
        EXPECT_NO_THROW(lessonWithSteps(R"({"text": "", "page": "benchmark:)" + std::string(sweep) + "\"}")) << sweep;
}

TEST(LessonFile, Version1KeepsItsTextAsWrittenAndPassesOverAnUnknownPage) {
    const Lesson lesson = lessonWithSteps(R"({"text": "a<b>c &amp; x<i", "page": "plots"})", 1);
    EXPECT_EQ(lessonPlainText(lesson.steps.at(0).text), "a<b>c &amp; x<i");
    EXPECT_EQ(lessonHtml(lesson.steps.at(0).text), "a&lt;b&gt;c &amp;amp; x&lt;i");
    EXPECT_EQ(lesson.steps.at(0).page, "");
    EXPECT_EQ(parseLesson(formatLesson(lesson, "/a.fftlesson"), "/a.fftlesson"), lesson);
}

TEST(LessonFile, Version1KeepsAPinThatShowsWhereTheControlsStarted) {
    const LessonStep step = lessonWithSteps(R"({"text": "a", "pin": {}, "controls": [
        {"label": "F", "parameter": "frequency", "min": 1, "max": 30},
        {"label": "W", "setting": "window", "choices": {"Hann": "hann", "Hamming": "hamming"}}]})",
                                            1)
                                .steps.at(0);
    Settings moved = step.settings;
    step.controls[0].setNumber(moved, 17);
    step.controls[1].choose(moved, "hamming");
    EXPECT_EQ(step.comparisonWith(moved), step.settings);
}

TEST(LessonFile, TextHasFourTagsAndLoadsNothing) {
    const std::vector<std::array<std::string, 3>> cases{
        {"<b>X<sub>k</sub></b> e<sup>2πi</sup>", "<b>X<sub>k</sub></b> e<sup>2πi</sup>", "X_k e^(2πi)"},
        {"e<sup>k<sub>0</sub></sup>", "e<sup>k<sub>0</sub></sup>", "e^(k_0)"},
        {"<b>a<i>b</b>c</i>", "<b>a<i>b</i></b><i>c</i>", "abc"},
        {"<i>open", "<i>open</i>", "open"},
        {"stray</b>", "stray&lt;/b&gt;", "stray</b>"},
        {"a\n b  c\x1b", "a<br>&nbsp;b &nbsp;c", "a\n b  c"},
        {"1 < 2 &lt;b&gt; &amp;lt; &#60;", "1 &lt; 2 &lt;b&gt; &amp;lt; &amp;#60;", "1 < 2 <b> &lt; &#60;"},
        {R"(<img src="a.png">)", "&lt;img src=&quot;a.png&quot;&gt;", R"(<img src="a.png">)"},
        {"<b style=x>", "&lt;b style=x&gt;", "<b style=x>"}};
    for (const auto& [text, html, plain] : cases) {
        EXPECT_EQ(lessonHtml(text), html);
        EXPECT_EQ(lessonPlainText(text), plain);
        EXPECT_EQ(lessonHtml(lessonMarkup(lessonSpans(text))), html);
    }
}

TEST(LessonFile, EveryBuiltInLessonIsWrittenAndReadBackAsItIs) {
    for (const Lesson& lesson : builtInLessons())
        EXPECT_TRUE(parseLesson(formatLesson(lesson, "/a.fftlesson"), "/a.fftlesson") == lesson) << lesson.title;
}

TEST(LessonFile, IsWrittenForPeopleAndNamesNothingOfItsAuthors) {
    Lesson lesson = lessonWithSteps(R"(
        {"text": "2π", "settings": {"plain": false}, "pin": {"window": null, "pad": "none"}},
        {"text": "b", "page": "filter", "settings": {"generate": null, "file": "data/bell.wav", "phase-from": "k.npy"},
         "controls": [{"label": "K", "setting": "phase-from", "choices": {"Mine": "k.npy", "None": ""}}]})");
    EXPECT_EQ(lesson.steps[1].controls[0].choices[0].second, "/course/k.npy");
    Lesson onHost = lesson;
    onHost.steps[0].settings.device = {.device = "H100", .remote = "ada@gpu1", .remoteProgram = "/opt/x"};
    const std::string text = formatLesson(onHost, "/course/week1.fftlesson");
    EXPECT_TRUE(parseLesson(text, "/course/week1.fftlesson") == lesson) << text;
    EXPECT_THAT(text, testing::HasSubstr("\"settings\": {\n    \"shape\": 64,\n    \"window\": \"hann\"\n  },"));
    EXPECT_THAT(text, testing::AllOf(testing::HasSubstr("2π"), testing::HasSubstr("\"data/bell.wav\"")));
    EXPECT_THAT(text, testing::Not(testing::ContainsRegex("course|gpu1|H100|opt")));

    lesson.steps[0].pinned.value().transform.pre = "v = 0;";
    EXPECT_THROW(formatLesson(lesson, "/a.fftlesson"), Error);
}

TEST(LessonFile, OneThatWouldNotOpenReplacesNothing) {
    const QTemporaryDir folder;
    const std::string path = folder.filePath("a.fftlesson").toStdString();
    Lesson lesson = lessonWithSteps(R"({"text": "a"})");
    EXPECT_TRUE(saveLesson(path, lesson) == lesson);
    lesson.steps[0].controls.push_back({"Pitch", {}, "pitch"});
    EXPECT_THROW(saveLesson(path, lesson), Error);
    EXPECT_THAT(readLesson(path).steps.at(0).controls, testing::IsEmpty());
}

TEST(LessonFile, AComparisonFollowsInAllThatItDoesNotName) {
    const auto expectComparison = [](const std::string& step, const SettingTexts& moves, const SettingTexts& wanted) {
        const LessonStep written = lessonWithSteps(R"({"text": "a", )" + step + "}").steps.at(0);
        Settings current = written.settings;
        for (const auto& [name, text] : moves)
            settingField(name).set(current, text);
        const Settings comparison = written.comparisonWith(current);
        for (const auto& [name, text] : wanted)
            EXPECT_EQ(settingField(name).get(comparison), text) << step << ' ' << name;
    };
    // Only the pin sets it; only the step does; both leave it at its default.
    expectComparison(R"("pin": {"precision": "double"})", {{"pad", "128"}}, {{"precision", "double"}, {"pad", "128"}});
    expectComparison(
        R"("settings": {"precision": "double"}, "pin": {"precision": null, "shape": null, "window": null})",
        {{"roll", "3"}}, {{"precision", ""}, {"shape", ""}, {"window", "auto"}, {"roll", "3"}});
    expectComparison(R"("pin": {"pad": "none", "roll": null})", {{"pad", "128"}, {"roll", "3"}, {"window", "tukey"}},
                     {{"pad", "none"}, {"roll", ""}, {"window", "tukey"}});
    expectComparison(R"("pin": {"generate": "tone:amplitude=3"})", {{"generate", "tone:amplitude=2,frequency=5"}},
                     {{"generate", "tone:amplitude=3,frequency=5"}});
    expectComparison(R"("pin": {"generate": null, "file": "/a.wav"})", {{"generate", "tone:frequency=5"}},
                     {{"generate", ""}, {"file", "/a.wav"}});
    expectComparison(R"("settings": {"generate": null, "file": "/a.wav"}, "pin": {"generate": "tone", "file": null})",
                     {{"file", "/b.wav"}}, {{"generate", "tone"}, {"file", ""}});
}

TEST(LessonFile, ASliderOnAnUnsetSettingStartsOnTheValueInEffect) {
    const auto startOf = [](const char* setting, const char* prefix, SettingTexts texts) {
        texts.insert(texts.begin(), {{"generate", "tone"}, {"shape", "1024"}});
        return LessonControl{"L", setting, {}, {}, -5, 500, false, prefix}.numberIn(settingsFromTexts(texts));
    };
    EXPECT_EQ(startOf("overlap", "", {{"segment", "64"}}), 32);
    EXPECT_EQ(startOf("keep", "", {}), 11);
    EXPECT_EQ(startOf("stage", "", {{"shape", "16"}}), 4);
    EXPECT_EQ(startOf("rate", "", {}), 1);
    EXPECT_EQ(startOf("roll", "", {}), 0);
    EXPECT_EQ(startOf("lowpass", "", {}), 500);
    EXPECT_EQ(startOf("kernel", "gaussian:", {}), 2);
    EXPECT_EQ(startOf("window", "tukey:", {{"window", "tukey"}}), 0.5);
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
