#include "live/Freeze.h"

#include "core/Text.h"
#include "formats/Save.h"

#include <QDateTime>
#include <QIODevice>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <filesystem>

namespace fftx {
namespace {

/// The time, and whatever keeps it apart from the names of files that are there.
std::string unusedCapturePath(const std::string& folder, std::string_view ending) {
    const std::string stem =
        fmt::format("{}/live-{}", folder, QDateTime::currentDateTime().toString("yyyyMMdd-HHmmss").toStdString());
    std::string path = stem + std::string(ending);
    std::error_code unreadable;
    for (int number = 2; std::filesystem::exists(path, unreadable); ++number)
        path = fmt::format("{}-{}{}", stem, number, ending);
    return path;
}

void writeCapturedBytes(const LiveCapture& capture, QIODevice& file) {
    constexpr Index piece = Index(1) << 20;
    const Index end = capture.format.byteOf(capture.items.end);
    for (Index at = capture.format.byteOf(capture.items.begin); at < end; at += piece) {
        const std::string bytes = capture.stretch.text(at, std::min(piece, end - at));
        file.write(bytes.data(), std::ssize(bytes));
    }
}

std::string sigmfMetaOf(const LiveFormat& format) {
    const StoredType& type = format.type;
    const char kind = type.isHalf ? 'f' : nameOf(type.part).front();
    const char* order = format.numberBytes == 1 ? "" : type.byteOrder == ByteOrder::Big ? "_be" : "_le";
    nlohmann::json global{
        {"core:version", "1.0.0"},
        {"core:recorder", "FFT Explorer"},
        {"core:datatype", fmt::format("{}{}{}{}", type.isComplex ? 'c' : 'r', kind, 8 * format.numberBytes, order)}};
    nlohmann::json capture{{"core:sample_start", 0}};
    if (format.rate() > 0)
        global["core:sample_rate"] = parseNumber(fmt::format("{:.15g}", format.rate()));
    if (const double centre = format.info.fileAxes[0].centreFrequency; centre != 0)
        capture["core:frequency"] = centre;
    return nlohmann::json{
        {"global", global}, {"captures", nlohmann::json::array({capture})}, {"annotations", nlohmann::json::array()}}
        .dump(2);
}

} // namespace

SourceSettings saveCapture(const LiveCapture& capture, const std::string& folder) {
    const LiveFormat& format = capture.format;
    const SourceSettings& live = capture.source;
    SourceSettings source{.channel = live.channel,
                          .rateHz = live.rateHz,
                          .steps = live.steps,
                          .unit = live.unit,
                          .valueUnit = live.valueUnit,
                          .sensitivity = live.sensitivity};
    std::error_code reportedByWriting;
    std::filesystem::create_directories(folder, reportedByWriting);

    if (format.hasFrames) {
        source.path = unusedCapturePath(folder, ".npy");
        LiveFormat asRead = format;
        asRead.factors.clear();
        saveNpy(source.path, liveFrame(asRead, capture.stretch, capture.items.end - 1));
    } else if (format.wave) {
        source.path = unusedCapturePath(folder, ".wav");
        // The new name no longer says that the channels are I and Q.
        source.iq = format.info.iq == IqChoice::On ? IqChoice::On : live.iq;
        const Index bytes = capture.items.count() * format.itemBytes;
        writeAtomically(source.path, [&](QIODevice& file) {
            file.write(QByteArray::fromStdString(format.wave->completed(bytes)));
            writeCapturedBytes(capture, file);
            file.write("", bytes % 2);
        });
    } else {
        source.path = unusedCapturePath(folder, ".sigmf-meta");
        writeAtomically(std::filesystem::path(source.path).replace_extension("sigmf-data").string(),
                        [&](QIODevice& file) { writeCapturedBytes(capture, file); });
        writeAtomically(source.path, [&](QIODevice& file) { file.write(sigmfMetaOf(format).c_str()); });
    }
    return source;
}

} // namespace fftx
