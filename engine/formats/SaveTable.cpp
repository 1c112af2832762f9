#include "formats/SaveTable.h"

#include "formats/CsvText.h"

#include <QDateTime>
#include <QIODevice>
#include <QTimeZone>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

using TimeWriter = std::function<std::string(double)>;

/// All rows are spelt alike, as briefly as they allow.
TimeWriter dateWriterFor(const std::vector<double>& times) {
    static constexpr auto microseconds = [](double time) { return std::llround(std::clamp(time, -1e12, 1e12) * 1e6); };
    const auto allAreWhole = [&](long long grain) {
        return std::ranges::all_of(times, [=](double time) { return microseconds(time) % grain == 0; });
    };
    const bool hasClock = !allAreWhole(86'400'000'000);
    const std::size_t decimals = allAreWhole(1'000'000) ? 0 : allAreWhole(1000) ? 3 : 6;
    const QTimeZone utc = QTimeZone::utc();
    return [=](double time) {
        const long long fraction = (microseconds(time) % 1'000'000 + 1'000'000) % 1'000'000;
        const QDateTime moment = QDateTime::fromSecsSinceEpoch((microseconds(time) - fraction) / 1'000'000, utc);
        return moment.toString(hasClock ? u"yyyy-MM-dd HH:mm:ss" : u"yyyy-MM-dd").toStdString() +
               (decimals == 0 ? "" : fmt::format(".{:06}", fraction).substr(0, decimals + 1));
    };
}

/// Rounds to 15 digits of the largest time, which hides the round-off of adding up steps.
TimeWriter numberWriterFor(const std::vector<double>& times) {
    const double largest = std::max({std::abs(times.front()), std::abs(times.back()), 1e-290});
    return [grain = std::pow(10.0, std::floor(std::log10(largest)) - 14)](double time) {
        return fmt::format("{:.15g}", std::round(time / grain) * grain + 0.0);
    };
}

} // namespace

TableWriter::TableWriter(QIODevice& file, const std::vector<std::string>& headings, const std::vector<double>& times,
                         bool areDates)
    : m_file(file), m_timeText(times.empty() ? TimeWriter()
                               : areDates    ? dateWriterFor(times)
                                             : numberWriterFor(times)) {
    for (const std::string& heading : headings)
        m_text += csvText(heading) + ',';
    if (!m_text.empty())
        endLine();
}

void TableWriter::write(const TimedRows& rows) {
    const Array values = rows.values.copy(DType::Float64);
    const bool isSingle = rows.values.dtype() == DType::Float32;
    const double* value = values.data<double>();
    for (Index row = 0; row < values.shape()[0]; ++row) {
        if (m_timeText)
            m_text += m_timeText(rows.times[row]) + ',';
        for (Index column = 0; column < values.shape()[1]; ++column, ++value)
            m_text += std::isnan(*value) && m_timeText ? ","
                      : isSingle                       ? fmt::format("{},", static_cast<float>(*value))
                                                       : fmt::format("{},", *value);
        endLine();
    }
    flush();
}

void TableWriter::endLine() {
    m_text.back() = '\n';
    if (m_text.size() > 1 << 20)
        flush();
}

void TableWriter::flush() {
    if (m_file.write(m_text.data(), std::ssize(m_text)) < 0)
        throw Error(ErrorCode::Output, "The table cannot be written.");
    m_text.clear();
}

} // namespace fftx
