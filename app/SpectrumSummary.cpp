#include "SpectrumSummary.h"

#include "formats/CsvText.h"
#include "formats/Save.h"

#include <QIODevice>

#include <algorithm>
#include <array>
#include <cmath>

namespace fftx {
namespace {

struct SummaryColumn {
    const char* name;
    /// Where a summary has it.
    const char* pointer;
    /// The others are left out unless some file has a value.
    bool isAlwaysThere = false;
};

constexpr auto summaryColumns = std::to_array<SummaryColumn>({{"file", "/file", true},
                                                              {"peak_frequency", "/peaks/0/frequency", true},
                                                              {"frequency_unit", "/frequency_unit", true},
                                                              {"peak_value", "/peaks/0/value", true},
                                                              {"unit", "/peaks/0/unit", true},
                                                              {"peak_db", "/peaks/0/db", true},
                                                              {"db_unit", "/peaks/0/db_unit", true},
                                                              {"peak_period", "/peaks/0/period", true},
                                                              {"peak_angle", "/peaks/0/angle"},
                                                              {"peak_channel", "/peaks/0/channel"},
                                                              {"measured_channel", "/channel"},
                                                              {"fundamental", "/distortion/frequency"},
                                                              {"thd_db", "/distortion/thd_db"},
                                                              {"snr_db", "/distortion/snr_db"},
                                                              {"sinad_db", "/distortion/sinad_db"},
                                                              {"sfdr_db", "/distortion/sfdr_db"},
                                                              {"enob", "/distortion/enob"},
                                                              {"band_power", "/band_power"},
                                                              {"band_power_unit", "/band_power_unit"},
                                                              {"error", "/failure", true}});

std::string summaryCell(const Json& summary, const SummaryColumn& column) {
    const Json::json_pointer pointer(column.pointer);
    const Json value = summary.contains(pointer) ? summary.at(pointer) : Json();
    if (value.is_string())
        return csvText(value.get<std::string>());
    return value.is_number() && std::isfinite(value.get<double>()) ? fmt::format("{}", value.get<double>()) : "";
}

} // namespace

void saveSpectrumSummary(const std::string& path, const Json& summaries) {
    std::vector<std::string> rows(summaries.size() + 1);
    for (const SummaryColumn& column : summaryColumns) {
        const auto hasValue = [&](const Json& summary) { return !summaryCell(summary, column).empty(); };
        if (!column.isAlwaysThere && std::none_of(summaries.begin(), summaries.end(), hasValue))
            continue;
        rows.front() += std::string(column.name) + ',';
        for (std::size_t i = 0; i < summaries.size(); ++i)
            rows[i + 1] += summaryCell(summaries[i], column) + ',';
    }
    writeAtomically(path, [&](QIODevice& file) {
        for (std::string& row : rows) {
            row.back() = '\n';
            file.write(row.data(), std::ssize(row));
        }
    });
}

} // namespace fftx
