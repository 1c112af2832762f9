#include "formats/instruments/EdfHeader.h"

#include "analysis/UnitNames.h"
#include "formats/instruments/HeaderValues.h"

#include <fmt/format.h>

#include <cmath>

namespace fftx {
namespace {

/// The file's own fields take this many bytes, and so do those of each signal.
constexpr Index edfBlockBytes = 256;

std::optional<Index> edfCount(std::string_view field, Index least) {
    return wholeNumberIn(numberInField(field), least, 99'999'999);
}

std::string edfUnit(std::string_view field) {
    std::string bytes(field);
    // The micro sign of Shift JIS, and that of DOS.
    if (bytes.starts_with("\x83\xCA"))
        bytes.replace(0, 2, "u");
    else if (bytes.starts_with("\xE6V"))
        bytes[0] = 'u';
    const std::string unit = textInField(bytes);
    return unit == "-" || unit == "n/a" || unit == "N/A" ? "" : unitSymbol(unit);
}

} // namespace

bool EdfHeader::recognises(std::string_view head) {
    if (head.starts_with("\xFF"
                         "BIOSEMI"))
        return true;
    if (std::ssize(head) < edfBlockBytes || numberInField(head.substr(0, 8)) != 0.0)
        return false;
    const std::optional<Index> count = edfCount(head.substr(252, 4), 1);
    const bool hasClock = head[170] == '.' && head[173] == '.' && head[178] == head[181] && head[178] != ' ' &&
                          head.substr(0, edfBlockBytes).find('\n') == std::string_view::npos;
    return count && (hasClock || edfCount(head.substr(184, 8), 0) == (*count + 1) * edfBlockBytes);
}

EdfHeader::EdfHeader(const InputFile& file) {
    const std::string bytes = file.bytes(0, edfBlockBytes);
    const std::string_view head = bytes;
    if (!head.starts_with('0') && !head.starts_with('\xFF') && !recognises(head))
        throw file.error("is not a recording in the European Data Format",
                         "Eye trackers and synchrotrons use this ending for other formats. Export it as CSV or TIFF.");
    file.requireSize(edfBlockBytes);
    sampleBytes = head.starts_with('\xFF') ? 3 : 2;
    kind = sampleBytes == 3 ? "BDF" : "EDF";
    if (const std::string_view plus = head.substr(195, 2); plus == "+C" || plus == "+D")
        kind += plus;

    const std::optional<Index> count = edfCount(head.substr(252, 4), 1);
    const std::optional<double> seconds = numberInField(head.substr(244, 8));
    if (!count || !seconds || *seconds < 0 || *seconds > 1e12)
        throw file.damaged("its header gives no number of signals, or no duration of a record");
    recordSeconds = *seconds;
    dataStart = (*count + 1) * edfBlockBytes;
    file.requireSize(double(dataStart));
    readChannels(file, *count);

    // The stated size of the header counts only where the file's length bears it out.
    const Index statedRecords = edfCount(head.substr(236, 8), 0).value_or(0);
    const Index statedStart = edfCount(head.substr(184, 8), 0).value_or(0);
    if (statedStart > dataStart && statedStart < file.size() && (file.size() - statedStart) % recordBytes == 0 &&
        (file.size() - dataStart) % recordBytes != 0)
        dataStart = statedStart;
    countRecords(file, statedRecords);
}

void EdfHeader::readChannels(const InputFile& file, Index count) {
    const std::string bytes = file.bytes(edfBlockBytes, count * edfBlockBytes);
    for (Index i = 0; i < count; ++i) {
        // Each field is given for all signals before the next field starts.
        const auto field = [&](Index start, Index width) {
            return std::string_view(bytes).substr(start * count + i * width, width);
        };
        const std::optional<Index> samples = edfCount(field(216, 8), 0);
        if (!samples)
            throw file.damaged(fmt::format("signal {} has no number of samples", i));
        EdfSignal channel{.label = textInField(field(0, 16)), .samples = *samples, .position = recordBytes};
        if (channel.label.empty())
            channel.label = fmt::format("Signal {}", i);
        recordBytes += *samples * sampleBytes;

        const auto number = [&](Index start) { return numberInField(field(start, 8)).value_or(std::nan("")); };
        const double scale = (number(112) - number(104)) / (number(128) - number(120));
        const double offset = number(104) - scale * number(120);
        channel.isCalibrated = std::isnormal(scale) && std::abs(scale) < 1e100 && std::abs(offset) < 1e100;
        if (channel.isCalibrated) {
            channel.scale = scale;
            channel.offset = offset;
            channel.unit = edfUnit(field(96, 8));
        }
        channels.push_back(std::move(channel));
    }
    if (recordBytes == 0)
        throw file.damaged("its records hold no samples");
}

void EdfHeader::countRecords(const InputFile& file, Index stated) {
    const Index present = (file.size() - dataStart) / recordBytes;
    const bool endsWithRecord = (file.size() - dataStart) % recordBytes == 0;
    if (present == 0)
        throw file.error("ends before its first record does", "Finish the recording, or copy it again.");
    // A recorder that was interrupted leaves -1, 0 or an earlier count. Other bytes at the end are no records.
    records = stated > 0 && stated < present && !endsWithRecord ? stated : present;
    if (stated > 0 && stated != present)
        warning = fmt::format("The header counts {} records, but the file has room for {}. {} were read.", stated,
                              present, records);
}

} // namespace fftx
