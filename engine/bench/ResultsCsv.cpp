#include "bench/Advice.h"
#include "bench/ResultsFile.h"
#include "core/Lengths.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "formats/CsvText.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// One line of the file, with the header that goes with it.
class CsvLine {
public:
    void text(const char* name, const std::string& value) { add(name, csvText(value)); }
    /// NaN stands for what was not measured, and leaves the cell empty.
    void number(const char* name, double value) { add(name, std::isnan(value) ? "" : fmt::format("{:.6g}", value)); }
    /// So does zero here.
    void count(const char* name, Index value) { add(name, value == 0 ? "" : std::to_string(value)); }

    std::string header() const { return fmt::format("{}\n", fmt::join(m_names, ",")); }
    std::string cells() const { return fmt::format("{}\n", fmt::join(m_cells, ",")); }

private:
    void add(const char* name, std::string cell) {
        m_names.emplace_back(name);
        m_cells.push_back(std::move(cell));
    }

    std::vector<std::string_view> m_names;
    std::vector<std::string> m_cells;
};

void addCaseCells(CsvLine& line, const BenchRow& row) {
    line.text("case", row.label);
    line.text("shape", formatShape(row.spec.shape));
    line.text("axes", fmt::format("{}", fmt::join(row.spec.axes, " ")));
    line.count("length", row.length);
    line.count("largest_prime", largestPrimeFactor(row.length));
    line.count("batch", batchCount(row.spec));
    line.text("type", nameOf(row.spec.kind));
    line.text("direction", nameOf(row.spec.direction));
    line.text("precision", nameOf(row.spec.precision));
    line.text("order", nameOf(row.order));
    line.text("out_order", nameOf(row.outputOrder));
    line.text("placement", nameOf(row.placement));
    line.text("device", row.device);
    line.text("backend", nameOf(row.backend));
    line.text("library", row.route ? nameOf(row.route->backend) : "");
    line.text("tuning", row.route ? row.route->tuning : "");
    line.text("route", row.route ? nameOf(row.route->route) : "");
    line.text("status", nameOf(row.status));
    line.text("reason", row.reason);
}

void addMeasuredCells(CsvLine& line, const BenchRow& row) {
    const TimingReport timing = row.timing.value_or(TimingReport{});
    const auto timed = [&](double value) { return row.timing ? value : NAN; };
    line.number("transform_ms", row.milliseconds());
    line.number("spread_ms", timed(timing.transform.spreadMs));
    line.count("runs", timing.transform.runs);
    line.number("gflops", timed(timing.gflops));
    line.number("plan_ms", timed(timing.planMs));
    line.number("upload_ms", timed(timing.upload.medianMs));
    line.number("download_ms", timed(timing.download.medianMs));
    line.number("copy_ms", timed(timing.copy.medianMs));
    line.count("memory_bytes", row.route ? row.route->memoryBytes : 0);
    line.number("relative_l2", row.error ? row.error->relativeL2 : NAN);
    line.number("max_abs", row.error ? row.error->maxAbs : NAN);
    line.number("error_limit", row.error ? row.error->limit : NAN);
    line.count("checked_transforms", row.error ? row.error->checkedTransforms : 0);
    line.number("fftw_ms", row.fftwMilliseconds());
    line.count("fftw_threads", row.fftw ? row.fftw->threads : 0);
    line.text("fftw_planner", row.fftw ? row.fftw->planner : "");
    line.number("speedup", row.speedUpOverFftw(false));
    line.number("speedup_with_transfers", row.speedUpOverFftw(true));
}

void addRatioCells(CsvLine& line, const BenchRow& row, const Contender* baseline,
                   const std::vector<SpeedRatio>& ratios) {
    const BenchRow* reference = baseline != nullptr && row.countsInRatios() ? baseline->comparable(row.label) : nullptr;
    const auto ratio = std::ranges::find_if(
        ratios, [&](const SpeedRatio& known) { return std::ranges::count(known.contender.rows, &row) > 0; });
    line.text("baseline", baseline != nullptr ? nameOf(baseline->first().backend) : "");
    line.number("ratio", reference != nullptr ? reference->milliseconds() / row.milliseconds() : NAN);
    line.number("ratio_geometric_mean", ratio != ratios.end() ? ratio->geometricMean : NAN);
    line.number("ratio_worst", ratio != ratios.end() ? ratio->worst : NAN);
}

void addProvenanceCells(CsvLine& line, const BenchRow& row, const BenchResults& results) {
    const Inventory& inventory = results.inventory;
    const auto library =
        std::ranges::find(inventory.backends, row.route ? row.route->backend : row.backend, &BackendInfo::backend);
    const DeviceInfo* device = results.deviceOf(row);
    line.text("library_version", library != inventory.backends.end() ? library->version : "");
    line.text("driver", device != nullptr ? device->platform + " " + device->driver : "");
    line.text("processor", inventory.processor);
    line.text("system", results.system);
    line.text("program_version", results.programVersion);
    line.text("started", results.started);
    line.text("method", results.method);
}

} // namespace

std::string benchCsv(const BenchResults& results) {
    const std::vector<Contender> contenders = contendersOf({&results, 1});
    const Contender* baseline = baselineAmong(contenders);
    const auto ratios = baseline != nullptr ? speedRatios(contenders, *baseline) : std::vector<SpeedRatio>();
    const auto lineOf = [&](const BenchRow& row) {
        CsvLine line;
        addCaseCells(line, row);
        addMeasuredCells(line, row);
        addRatioCells(line, row, baseline, ratios);
        addProvenanceCells(line, row, results);
        line.text("staged", !row.route ? "" : row.isStaged ? "yes" : "no");
        return line;
    };
    std::string text = lineOf({}).header();
    for (const BenchRow& row : results.rows)
        text += lineOf(row).cells();
    return text;
}

} // namespace fftx
