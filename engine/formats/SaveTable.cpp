#include "formats/SaveTable.h"

#include "formats/CsvText.h"
#include "formats/Save.h"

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

void saveTable(const std::string& path, const TimedRows& rows) {
    const TimeWriter timeText = rows.times.empty() ? TimeWriter()
                                : rows.isDated     ? dateWriterFor(rows.times)
                                                   : numberWriterFor(rows.times);
    const Array values = rows.values.copy(DType::Float64);
    const bool isSingle = rows.values.dtype() == DType::Float32;
    writeAtomically(path, [&](QIODevice& file) {
        std::string text;
        const auto endLine = [&] {
            text.back() = '\n';
            if (text.size() > 1 << 20) {
                file.write(text.data(), std::ssize(text));
                text.clear();
            }
        };
        for (const std::string& heading : rows.headings)
            text += csvText(heading) + ',';
        if (!text.empty())
            endLine();
        const double* value = values.data<double>();
        for (Index row = 0; row < values.shape()[0]; ++row) {
            if (timeText)
                text += timeText(rows.times[row]) + ',';
            for (Index column = 0; column < values.shape()[1]; ++column, ++value)
                text += std::isnan(*value) && timeText ? ","
                        : isSingle                     ? fmt::format("{},", static_cast<float>(*value))
                                                       : fmt::format("{},", *value);
            endLine();
        }
        file.write(text.data(), std::ssize(text));
    });
}

} // namespace fftx
