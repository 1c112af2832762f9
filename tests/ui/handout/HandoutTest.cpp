#include "../shell/WindowTest.h"
#include "Browser.h"
#include "ShortLessons.h"
#include "lessons/BuiltInLessons.h"
#include "support/Program.h"

#include <QDialog>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace fftx {
namespace {

using testing::HasSubstr;
using testing::Not;

class Handouts : public WindowTest {
protected:
    ProgramResult save(const QByteArray& lesson, const char* name,
                       const std::map<std::string, std::string>& environment = {}) {
        return runProgram(
            {"lesson", writeFile("a.fftlesson", lesson).toStdString(), "-o", path(name).toStdString(), "--json"},
            environment);
    }

    QByteArray contentsOf(const char* name) const {
        QFile file(path(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }
};

/// What a reader sees, once the page has drawn.
struct ShownFrame {
    std::string place;
    std::vector<std::string> readings;
    QImage picture;

    explicit ShownFrame(Browser& browser) {
        const QJsonArray shown = browser
                                     .evaluate(R"js((async () => {
            while (document.querySelector('[aria-busy=true]'))
                await new Promise(go => setTimeout(go));
            return [document.querySelector('#place').textContent, document.querySelector('canvas').toDataURL(),
                    ...[...document.querySelectorAll('.control')].map(row =>
                        (row.querySelector('option:checked') ?? row.querySelector('output')).textContent)];
        })())js")
                                     .toArray();
        place = shown[0].toString().toStdString();
        picture.loadFromData(QByteArray::fromBase64(shown[1].toString().section(',', 1).toLatin1()));
        for (qsizetype i = 2; i < shown.size(); ++i)
            readings.push_back(shown[i].toString().toStdString());
    }

    /// The highest point of the blue trace.
    QPointF peak() const {
        for (int y = 0; y < picture.height(); ++y) {
            std::vector<int> columns;
            for (int x = 0; x < picture.width(); ++x) {
                if (const QRgb colour = picture.pixel(x, y); qBlue(colour) > qRed(colour) + 100)
                    columns.push_back(x);
            }
            if (!columns.empty())
                return {(columns.front() + columns.back()) / 2.0, static_cast<double>(y)};
        }
        return {};
    }
};

TEST_F(Handouts, InChromiumTheControlsShowTheirOwnFramesAndTextStaysText) {
    const QByteArray markup = "</script><img src=x.png onerror=alert(1)><!-- {{lesson}}";
    const ProgramResult saved = save(handoutLessonOf(R"({"text": "x<sup>2</sup> )" + markup + R"(", "controls": [
            {"label": ")" + markup + R"(", "parameter": "frequency", "min": 3, "max": 6, "whole": true},
            {"label": "Length", "setting": "shape", "choices": {")" +
                                                         markup + R"(": "64", "Half": "32"}}]},
        {"text": "Six.", "settings": {"generate": "tone:frequency=6"}},
        {"text": "Half.", "settings": {"generate": "tone:frequency=6", "shape": 32}})",
                                                     "</title>" + markup),
                                     "a.html");
    ASSERT_EQ(saved.status, 0) << saved.err;
    EXPECT_EQ(saved.json()["frames"], nlohmann::json({8, 1, 1}));
    EXPECT_FALSE(contentsOf("a.html").contains(m_folder.path().toUtf8()));

    Browser browser(path("a.html"));
    const auto textOf = [&](const char* selector) {
        return browser.evaluate(QString("document.querySelector('%1').textContent").arg(selector)).toString().toUtf8();
    };
    const ShownFrame four(browser);
    EXPECT_THAT(four.readings, testing::ElementsAre(testing::StartsWith("4"), markup.toStdString()));
    EXPECT_EQ(textOf("#text"), "x2 " + markup);
    EXPECT_EQ(textOf("#text sup"), "2");
    EXPECT_EQ(textOf("label"), markup);
    EXPECT_EQ(textOf("h1"), "</title>" + markup);
    EXPECT_EQ(textOf("title"), "</title>" + markup);
    EXPECT_EQ(browser.evaluate("document.images.length"), 0);

    browser.press("ArrowDown", 40);
    const ShownFrame three(browser);
    browser.click("#control-0", 0.99);
    const ShownFrame six(browser);
    EXPECT_THAT(three.readings[0], testing::StartsWith("3"));
    EXPECT_THAT(six.readings[0], testing::StartsWith("6"));
    const double bin = four.peak().x() - three.peak().x();
    EXPECT_GT(bin, 20);
    EXPECT_NEAR(six.peak().x() - four.peak().x(), 2 * bin, 3);

    browser.evaluate("document.querySelector('select').focus()");
    browser.press("ArrowDown", 40);
    const ShownFrame half(browser);
    EXPECT_THAT(half.readings, testing::ElementsAre(six.readings[0], "Half"));

    // The later steps are written with the values that the controls have just had.
    browser.press("ArrowRight", 39);
    const ShownFrame second(browser);
    EXPECT_EQ(second.place, "2 of 3");
    EXPECT_LT((second.peak() - six.peak()).manhattanLength(), 2);
    browser.click("#next");
    const ShownFrame third(browser);
    EXPECT_EQ(third.place, "3 of 3");
    EXPECT_TRUE(third.picture == half.picture);
    EXPECT_FALSE(third.picture == second.picture);
    browser.press("ArrowLeft", 37);
    browser.click("#back");
    EXPECT_TRUE(ShownFrame(browser).picture == four.picture);

    // With a combination missing, the other control goes back with the picture.
    browser.evaluate("lesson.steps[0].frames = lesson.steps[0].frames.filter(({at}) => at[0] == 1 || at[1] == 0)");
    browser.click("#control-0", 0.99);
    browser.evaluate("document.querySelector('select').focus()");
    browser.press("ArrowDown", 40);
    EXPECT_THAT(ShownFrame(browser).readings, testing::ElementsAre(four.readings[0], "Half"));
    EXPECT_TRUE(textOf("#notice").startsWith(markup + " went back"));

    EXPECT_THAT(browser.requests, testing::ElementsAre("file://" + path("a.html")));
    EXPECT_EQ(browser.complaints.join('\n').toStdString(), "");
    four.picture.save(path("beside.png"));
    EXPECT_EQ(browser.evaluate("new Promise(tell => Object.assign(new Image, "
                               "{onload: () => tell('loaded'), onerror: () => tell('refused'), src: 'beside.png'}))"),
              "refused");
}

TEST_F(Handouts, StepsThatCannotBeDrawnSaySoAndTimesNameTheirDevice) {
    const QByteArray lesson = handoutLessonOf(R"(
        {"text": "Timed.", "measurements": true, "settings": {"backend": "fftw"}, "pin": {"shape": 32}},
        {"text": "Filtered.", "page": "filter", "settings": {"lowpass": 0.1}},
        {"text": "A sweep.", "page": "benchmark:sizes"},
        {"text": "Absent.", "settings": {"backend": "clfft", "device": "no such device"}},
        {"text": "Huge.", "settings": {"shape": "8192x8192"}})");
    const ProgramResult saved = save(lesson, "a.html");
    ASSERT_EQ(saved.status, 0) << saved.err;
    EXPECT_EQ(saved.json()["frames"], nlohmann::json({1, 1, 0, 0, 0}));
    const std::vector<std::string> warnings = saved.json()["warnings"];
    EXPECT_THAT(warnings, testing::Contains(testing::StartsWith("Step ")).Times(2));
    const QByteArray page = contentsOf("a.html");
    EXPECT_EQ(page.count("with FFTW; relative error"), 2);
    for (const char* line : {"Times were taken on the author's processor, ", "measures the reader's own device",
                             "needs a library or a device", "too large for a handout"})
        EXPECT_EQ(page.count(line), 1) << line;

    ASSERT_EQ(save(lesson, "a.pdf").status, 0);
    EXPECT_THAT(contentsOf("a.pdf").count("/Type /Page\n"), testing::AnyOf(2, 3))
        << "The steps without a picture share sheets.";
    EXPECT_FALSE(contentsOf("a.pdf").contains("/Subtype /Image"));
}

TEST_F(Handouts, ARefusalLeavesTheEarlierFile) {
    writeFile("a.html", "earlier");
    EXPECT_THAT(
        save(handoutLessonOf(R"({"text": "T"}, {"text": "T", "settings": {"generate": null, "file": "x.npy"}})"),
             "a.html")
            .err,
        HasSubstr("Step 2: "));
    EXPECT_THAT(save(handoutLessonOf(QByteArray(R"({"text": "T"},)").repeated(101).chopped(1)), "a.html").err,
                HasSubstr("at most 100 steps"));
    EXPECT_EQ(contentsOf("a.html"), "earlier");
    EXPECT_THAT(save(handoutLessonOf(R"({"text": "T"})"), "a.docx").err, HasSubstr(".html or .pdf"));
}

TEST_F(Handouts, BuiltInLessonsGoByNumberOrTitle) {
    const nlohmann::json listed = runProgram({"lesson", "--list", "--json"}).json()["lessons"];
    ASSERT_EQ(listed.size(), builtInLessons().size());
    const std::string pdf = path("a.pdf").toStdString();
    for (const char* name : {"1", "tones and"})
        EXPECT_EQ(runProgram({"lesson", name, "-o", pdf, "--json"}).json()["title"], listed[0]["title"]);
    EXPECT_THAT(runProgram({"lesson", "999", "-o", pdf}).err, HasSubstr("neither a file nor a built-in lesson"));
}

TEST_F(Handouts, TheWindowSavesTheOpenLessonAndCancelLeavesNothing) {
    launch();
    m_window->lessons().open(lessonOfSteps(R"({"text": "One."})"));
    trigger("save-handout");
    answerFileDialog(path("a"));
    ASSERT_TRUE(eventually([this] { return !m_window->findChild<QDialog*>(); }));
    EXPECT_TRUE(contentsOf("a.html").contains("One.")) << banner();

    m_window->lessons().open(builtInLessons().front());
    trigger("save-handout");
    answerFileDialog(path("b.html"));
    clickButton(find<QDialog>("handout-progress"), "Cancel");
    closeWindow();
    ASSERT_TRUE(Lane::waitForAll(std::chrono::minutes(1)));
    EXPECT_THAT(QDir(m_folder.path()).entryList({"b*"}), testing::IsEmpty());
}

TEST(LargeHandouts, EveryBuiltInLessonIsWholeAndUnderTenMegabytes) {
    const QTemporaryDir folder;
    for (std::size_t i = 0; i < builtInLessons().size(); ++i) {
        const QString page = folder.filePath("a.html");
        const ProgramResult saved = runProgram({"lesson", std::to_string(i + 1), "-o", page.toStdString()});
        EXPECT_EQ(saved.status, 0) << builtInLessons()[i].title;
        EXPECT_THAT(saved.err, Not(HasSubstr("Step "))) << builtInLessons()[i].title;
        EXPECT_LT(QFileInfo(page).size(), 10'000'000) << builtInLessons()[i].title;
    }
}

} // namespace
} // namespace fftx
