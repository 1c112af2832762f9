#include "bench/Advice.h"
#include "bench/ResultsFile.h"
#include "core/Spec.h"
#include "documents/JsonFields.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <map>

namespace fftx {
namespace {

using Document = nlohmann::ordered_json;

constexpr const char* benchFormatName = "fft-explorer-bench";

void carryRow(JsonFields fields, BenchRow& row) {
    fields("case", row.label);
    fields("shape", row.spec.shape);
    fields("axes", row.spec.axes);
    fields("length", row.length);
    fields("type", row.spec.kind);
    fields("direction", row.spec.direction);
    fields("precision", row.spec.precision);
    fields("order", row.order);
    fields("out_order", row.outputOrder);
    fields("placement", row.placement);
    fields("device", row.device);
    fields("backend", row.backend);
    fields("twiddles", row.twiddles);
    fields("status", row.status);
    fields("reason", row.reason);
    if (fields.has("route", row.route)) {
        fields("route", row.route->route);
        fields("route_reason", row.route->reason);
        fields("staged", row.isStaged);
        fields("library", row.route->backend);
        fields("tuning", row.route->tuning);
        fields("memory_bytes", row.route->memoryBytes);
    }
    if (fields.has("time_ms", row.timing))
        carryTiming(fields, *row.timing);
    if (fields.has("fftw", row.fftw)) {
        fields("fftw/transform_ms", row.fftw->transform.medianMs);
        fields("fftw/spread_ms", row.fftw->transform.spreadMs);
        fields("fftw/runs", row.fftw->transform.runs);
        fields("fftw/threads", row.fftw->threads);
        fields("fftw/planner", row.fftw->planner);
    }
    if (fields.has("error", row.error)) {
        fields("error/relative_l2", row.error->relativeL2);
        fields("error/max_abs", row.error->maxAbs);
        fields("error/limit", row.error->limit);
        fields("error/pass", row.error->pass);
        fields("error/fftw_relative_l2", row.error->fftwRelativeL2);
        fields("error/checked_transforms", row.error->checkedTransforms);
        fields("error/total_transforms", row.error->totalTransforms);
    }
    fields.texts("settings", row.settings);
}

void carryDevice(JsonFields fields, DeviceInfo& device) {
    fields("index", device.index);
    fields("name", device.name);
    fields("type", device.type);
    fields("vendor", device.vendor);
    fields("platform", device.platform);
    fields("driver", device.driver);
    fields("opencl", device.openClVersion);
    fields("compute_units", device.computeUnits);
    fields("memory_bytes", device.memoryBytes);
    fields("problem", device.problem);
}

void carryLibrary(JsonFields fields, BackendInfo& library) {
    fields("backend", library.backend);
    fields("version", library.version);
    fields("problem", library.problem);
}

void carryResults(JsonFields fields, BenchResults& results) {
    fields("preset", results.preset);
    fields("started", results.started);
    fields("versions/program", results.programVersion);
    fields("versions/system", results.system);
    fields.list("versions/libraries", results.inventory.backends, carryLibrary);
    fields("hardware/processor", results.inventory.processor);
    fields.list("hardware/devices", results.inventory.devices, carryDevice);
    fields("method", results.method);
    fields("own_length", results.ownLength);
    fields("planned_rows", results.plannedRows);
    fields.list("rows", results.rows, carryRow);
}

Document ratiosJson(const BenchResults& results) {
    const std::vector<Contender> contenders = contendersOf({&results, 1});
    const Contender* baseline = baselineAmong(contenders);
    Document list = Document::array();
    if (baseline == nullptr)
        return list;
    for (const SpeedRatio& ratio : speedRatios(contenders, *baseline))
        list.push_back({{"backend", nameOf(ratio.contender.first().backend)},
                        {"twiddles", nameOf(ratio.contender.first().twiddles)},
                        {"device", ratio.contender.first().device},
                        {"baseline", nameOf(baseline->first().backend)},
                        {"geometric_mean", ratio.geometricMean},
                        {"worst", ratio.worst},
                        {"worst_case", ratio.worstLabel},
                        {"compared", ratio.compared},
                        {"possible", ratio.possible}});
    return list;
}

/// Advice and charts rely on all of this.
void requireSoundRow(BenchRow& row) {
    row.spec = normalized(row.spec);
    const bool isTimed = std::isfinite(row.milliseconds(true)) && row.milliseconds() > 0;
    if (row.length < 1 || row.length > Index{1} << 40 || (row.isOk() && !(isTimed && row.error && row.error->pass)))
        throw Error(ErrorCode::BadData, fmt::format("the row '{}' contradicts itself.", row.label));
}

/// For a file without the key, whose program staged custom code for FFTW, and every copy and scale for cuFFT.
bool wasStaged(const Document& row) {
    const Document& settings = row.at("settings");
    const bool hasCode = settings.contains("pre") || settings.contains("post");
    if (row.at("library") != nameOf(Backend::CuFft))
        return hasCode && row.at("library") == nameOf(Backend::Fftw);
    const bool isInverse = row.at("direction") == nameOf(Direction::Inverse);
    const bool isScaled =
        settings.value("norm", nameOf(Norm::Backward)) != nameOf(isInverse ? Norm::Forward : Norm::Backward);
    return hasCode || isScaled ||
           (row.at("route") != nameOf(Route::Native) && row.at("route") != nameOf(Route::Looped));
}

/// A file may hold a second time for FFTW, beside that of its row.
void keepOneFftwTime(std::vector<BenchRow>& rows) {
    std::map<std::string, const BenchRow*> fftwRows;
    for (const BenchRow& row : rows) {
        if (row.backend == Backend::Fftw)
            fftwRows.emplace(row.label, &row);
    }
    for (BenchRow& row : rows) {
        if (row.fftw && fftwRows.contains(row.label))
            row.takeFftwTime(*fftwRows.at(row.label), row.fftw->threads);
    }
}

} // namespace

Document benchJson(const BenchResults& results) {
    Document document{{"format", benchFormatName}, {"version", benchFormatVersion}};
    BenchResults carried = results;
    carryResults({document, false}, carried);
    if (!results.inventory.host.empty())
        document["hardware"]["host"] = results.inventory.host;
    document["complete"] = results.isComplete();
    document["ratios"] = ratiosJson(results);
    document["advice"] = adviceFor(results);
    return document;
}

BenchResults parseBenchJson(std::string_view text) {
    const auto isShallow = [](int depth, Document::parse_event_t, const Document&) { return depth < 16; };
    Document document = Document::parse(text, isShallow, false);
    if (!document.is_object() || document["format"] != benchFormatName)
        throw Error(ErrorCode::BadData, "It is not a whole JSON file of benchmark results.",
                    "Make one with 'fft-explorer bench -o results.json'; a CSV export cannot be opened again.");
    if (document["version"].is_number() && document["version"] > benchFormatVersion)
        throw Error(ErrorCode::BadData,
                    fmt::format("It has format version {}, and this program reads up to {}.",
                                document["version"].dump(), benchFormatVersion),
                    "Use a newer FFT Explorer.");
    try {
        for (Document& row : document.at("rows")) {
            if (!row.at("route").is_null() && !row.contains("staged"))
                row["staged"] = wasStaged(row);
        }
        BenchResults results;
        carryResults({document, true}, results);
        results.inventory.host = document.at("hardware").value("host", "");
        for (BenchRow& row : results.rows)
            requireSoundRow(row);
        keepOneFftwTime(results.rows);
        return results;
    } catch (const std::exception& error) {
        throw Error(ErrorCode::BadData, fmt::format("It is damaged: {}", error.what()));
    }
}

} // namespace fftx
