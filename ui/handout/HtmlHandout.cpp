#include "handout/HandoutFormats.h"
#include "handout/StepFrames.h"

#include <QCryptographicHash>
#include <QFile>
#include <QJsonArray>

#include <algorithm>

namespace fftx {
namespace {

/// With the page round them, that stays under 10 MB. Only a lesson of very many steps gets more.
constexpr qsizetype handoutFrameBytes = 9'600'000;
constexpr qsizetype leastBytesOfStep = 480'000;

QByteArray handoutResource(const char* name) {
    QFile file(QString(":/handout/") + name);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(ErrorCode::Output, "This build lacks the files of a handout's page.");
    return file.readAll();
}

/// In one pass, so that nothing which an author wrote is taken for a "{{name}}".
QByteArray filledTemplate(const QByteArray& page, const std::map<QByteArray, QByteArray>& values) {
    QByteArray filled;
    qsizetype done = 0;
    for (qsizetype open = page.indexOf("{{"); open >= 0; open = page.indexOf("{{", done)) {
        const qsizetype close = page.indexOf("}}", open);
        filled += page.mid(done, open - done) + values.at(page.mid(open + 2, close - open - 2));
        done = close + 2;
    }
    return filled + page.mid(done);
}

/// What the steps before have left is shared among those still to come.
FrameAllowance allowanceOfStep(const Lesson& lesson, std::size_t index, qsizetype spent) {
    const auto steps = std::ssize(lesson.steps);
    const auto later = lesson.steps.begin() + static_cast<std::ptrdiff_t>(index) + 1;
    const auto laterWithControls =
        std::count_if(later, lesson.steps.end(), [](const LessonStep& step) { return !step.controls.empty(); });
    const qsizetype left = std::max(handoutFrameBytes, steps * leastBytesOfStep) - spent;
    const qsizetype most = left - (lesson.steps.end() - later) * leastBytesOfStep;
    const qsizetype share = (most + laterWithControls * leastBytesOfStep) / (laterWithControls + 1);
    return {.bytes = std::min(share, most),
            .mostBytes = std::min(most, share * 3 / 2),
            .work = std::clamp(700.0 / static_cast<double>(steps), 40.0, 170.0),
            .time = std::chrono::seconds(1200 / steps)};
}

} // namespace

QByteArray htmlHandout(const Lesson& lesson, const HandoutMeans& means, HandoutReport& report) {
    PieceStore pieces;
    JobTimes times;
    QJsonArray steps;
    qsizetype textBytes = 0;
    for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
        StepPlotter plotter(lesson, i, means, times, report.warnings);
        const QJsonObject step = framesOfStep(plotter, allowanceOfStep(lesson, i, textBytes + pieces.bytes()), pieces);
        const QJsonArray frames = step["frames"].toArray();
        report.frames.push_back(std::count_if(
            frames.begin(), frames.end(), [](const QJsonValue& frame) { return frame.toObject().contains("panels"); }));
        textBytes += embeddedJson(step).size();
        steps.append(step);
    }
    QJsonArray addresses;
    for (const QByteArray& address : pieces.addresses())
        addresses.append(QString::fromLatin1(address));

    const auto escaped = [](const std::string& text) { return QString::fromStdString(text).toHtmlEscaped().toUtf8(); };
    const auto hashOf = [](const QByteArray& text) {
        return QCryptographicHash::hash(text, QCryptographicHash::Sha256).toBase64();
    };
    const QByteArray style = handoutResource("handout.css");
    const QByteArray script = handoutResource("handout.js");
    const CourseWords course = courseWordsOf(lesson);
    return filledTemplate(handoutResource("handout.html"),
                          {{"title", escaped(lesson.title)},
                           {"name", escaped(course.name)},
                           {"heading", escaped(course.heading)},
                           {"sequel", escaped(course.next)},
                           {"style", style},
                           {"style-hash", hashOf(style)},
                           {"script", script},
                           {"script-hash", hashOf(script)},
                           {"lesson", embeddedJson({{"steps", steps}, {"pieces", addresses}})}});
}

} // namespace fftx
