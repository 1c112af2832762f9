#include "bench/ResultsFile.h"

#include "core/Text.h"
#include "formats/Save.h"

#include <QFileInfo>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace fftx {

void checkBenchResultsName(const std::string& path) {
    if (!lowercase(path).ends_with(".csv") && !lowercase(path).ends_with(".json"))
        throw Error(ErrorCode::Usage, fmt::format("'{}' does not name a kind of results file.", path),
                    "End it in .csv or .json.");
}

void saveBenchResults(const std::string& path, const BenchResults& results) {
    checkBenchResultsName(path);
    const std::string text =
        lowercase(path).ends_with(".csv")
            ? benchCsv(results)
            : benchJson(results).dump(1, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + '\n';
    writeAtomically(path, [&](QIODevice& file) { file.write(text.data(), std::ssize(text)); });
}

BenchResults loadBenchResults(const std::string& path) {
    constexpr qint64 largestBytes = 64 << 20;
    QFile file(QString::fromStdString(path));
    const std::string name = QFileInfo(file).fileName().toStdString();
    if (!file.open(QIODevice::ReadOnly))
        throw Error(ErrorCode::BadData,
                    fmt::format("'{}' cannot be read: {}.", path, file.errorString().toStdString()));
    if (file.size() > largestBytes)
        throw Error(ErrorCode::TooLarge,
                    fmt::format("'{}' is over {}, too large for a results file.", name, formatBytes(largestBytes)));
    try {
        BenchResults results = parseBenchJson(file.read(largestBytes).toStdString());
        results.origin = name;
        return results;
    } catch (const Error& error) {
        throw Error(error.code(), fmt::format("'{}' cannot be opened. {}", name, error.problem()), error.advice());
    }
}

} // namespace fftx
