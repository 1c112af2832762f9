#include "documents/PinnedResult.h"

#include "core/Layouts.h"
#include "core/Sampling.h"
#include "core/Text.h"
#include "documents/JsonFields.h"
#include "settings/HostName.h"

#include <QByteArray>
#include <fmt/format.h>

namespace fftx {
namespace {

using PinArrays = std::map<std::string, Array>;

void requireOfPin(bool holds, const char* otherwise) {
    if (!holds)
        throw Error(ErrorCode::BadData, otherwise);
}

/// Cuts the data down to the ranges that its slices span. Channels and true times are indexed by the whole.
Job withUsedPartOnly(Job job) {
    Dataset& data = job.data;
    std::vector<Slice> ranges(job.prepare.slice.size());
    for (int axis = 0; axis < std::ssize(ranges) && !data.sampling; ++axis) {
        if (axis == data.channelAxis || !data.axes[axis].labels.empty())
            continue;
        Slice& slice = job.prepare.slice[axis];
        const Layout picked = Layout::packed({data.values.shape()[axis]}).sliced({slice});
        const Extent used = extentOf(picked);
        ranges[axis] = {used.begin, used.end};
        data.axes[axis].origin += static_cast<double>(used.begin) * data.axes[axis].step;
        slice = {.step = slice.step};
    }
    data.values = data.values.sliced(ranges);
    return job;
}

PinArrays arraysOfPin(const Job& job, const Result& result) {
    PinArrays arrays{{"data", job.data.values}, {"output", result.output}};
    // Only spectra are compared, and the input is one only for an inverse transform.
    if (result.resolved.spec.direction == Direction::Inverse)
        arrays["input"] = result.input;
    if (const auto& sampling = job.data.sampling) {
        arrays["measured"] = sampling->measured;
        arrays["filled"] = sampling->filled;
        arrays["empty_segments"] = sampling->emptySegments;
        arrays["row_positions"] = Array::wrap(sampling->rowPositions.data(), {std::ssize(sampling->rowPositions)});
    }
    std::erase_if(arrays, [](const auto& entry) { return entry.second.isNull() || entry.second.size() == 0; });
    return arrays;
}

void carryPinAxis(JsonFields fields, Axis& axis) {
    fields("name", axis.name);
    fields("step", axis.step);
    fields("origin", axis.origin);
    fields("unit", axis.unit);
    fields("centre_frequency", axis.centreFrequency);
    fields("labels", axis.labels);
    fields("runs_upward", axis.runsUpward);
}

void carryPin(JsonFields fields, PinnedResult& pin) {
    Job& job = pin.result.job;
    fields("name", job.data.name);
    fields.list("axes", job.data.axes, carryPinAxis);
    fields("channel_axis", job.data.channelAxis);
    fields("unit", job.data.unit);
    fields("channel_units", job.data.channelUnits);
    std::string slice = formatSlices(job.prepare.slice);
    fields("slice", slice);
    job.prepare.slice = parseSlices(slice);
    fields("precision", pin.result.resolved.spec.precision);
    fields("recomputed", pin.isRecomputed);
    if (fields.has("library", pin.route)) {
        fields("library", pin.route->backend);
        fields("device", pin.route->device);
        fields("tuning", pin.route->tuning);
        fields("route", pin.route->route);
        pin.route->precision = pin.result.resolved.spec.precision;
    }
    if (fields.has("time_ms", pin.timing))
        carryTiming(fields, *pin.timing);
}

void writePinArray(const Array& array, const std::function<void(std::string_view)>& write) {
    const Array packed = array.layout().isPacked(Order::C) ? array : array.copy(array.dtype());
    const Index width = elementBytes(packed.dtype());
    const char* bytes = reinterpret_cast<const char*>(packed.base()) + packed.layout().offset * width;
    const Index count = packed.size() * width;
    write(fmt::format(R"({{"type": "{}", "shape": "{}", "base64": ")", nameOf(array.dtype()),
                      formatShape(array.shape())));
    // A multiple of three bytes needs no padding, so the pieces join.
    constexpr Index piece = 3 << 18;
    for (Index done = 0; done < count; done += piece) {
        const QByteArray text = QByteArray::fromRawData(bytes + done, std::min(piece, count - done)).toBase64();
        write({text.constData(), text.constData() + text.size()});
    }
    write("\"}");
}

Array parsePinArray(const DocumentJson& json) {
    const auto dtype = parseName<DType>(json.at("type").get<std::string>());
    const Shape shape = parseShape(json.at("shape").get<std::string>());
    const auto& text = json.at("base64").get_ref<const std::string&>();
    // The text, which is in memory already, bounds what is allocated.
    auto bytes = QByteArray::fromBase64Encoding(QByteArray::fromRawData(text.data(), std::ssize(text)),
                                                QByteArray::AbortOnBase64DecodingErrors);
    const Index width = elementBytes(dtype);
    requireOfPin(bytes && bytes.decoded.size() % width == 0 && bytes.decoded.size() / width == elementCount(shape),
                 "an array does not fill its shape.");
    Array array = Array::uninitialized(dtype, shape);
    std::memcpy(array.base(), bytes.decoded.constData(), bytes.decoded.size());
    return array;
}

/// Null if it is absent.
Array parsePinArray(const DocumentJson& json, const char* key, const Shape& shape, std::optional<DType> dtype = {}) {
    if (!json.contains(key))
        return {};
    Array array = parsePinArray(json.at(key));
    requireOfPin(array.shape() == shape && array.dtype() == dtype.value_or(array.dtype()),
                 "an array does not fit its settings.");
    return array;
}

std::shared_ptr<const Sampling> parsePinSampling(const DocumentJson& json, const Result& result) {
    auto sampling = std::make_shared<Sampling>();
    json.at("sampling").at("note").get_to(sampling->note);
    json.at("sampling").at("method").get_to(sampling->method);
    sampling->measured = parsePinArray(json, "measured", result.job.data.values.shape());
    sampling->filled = parsePinArray(json, "filled", result.job.data.values.shape());
    if (result.resolved.segmentAxis >= 0) {
        Shape segments = result.resolved.source.shape();
        segments[result.resolved.segmentAxis + 1] = 1;
        sampling->emptySegments = parsePinArray(json, "empty_segments", segments, DType::UInt8);
    }
    if (json.contains("row_positions")) {
        const Array rows = parsePinArray(json.at("row_positions"));
        sampling->rowPositions.assign(rows.data<double>(), rows.data<double>() + rows.size());
    }
    return sampling;
}

void requireSoundPinData(const Dataset& data) {
    const Shape& shape = data.values.shape();
    requireOfPin(data.axes.size() == shape.size() && data.channelAxis >= -1 && data.channelAxis < std::ssize(shape),
                 "its axes do not fit its data.");
    for (std::size_t i = 0; i < shape.size(); ++i) {
        const Axis& axis = data.axes[i];
        requireOfPin(std::isnormal(axis.step) && std::isfinite(axis.origin) && std::isfinite(axis.centreFrequency) &&
                         (axis.labels.empty() || std::ssize(axis.labels) == shape[i]),
                     "an axis is not calibrated.");
    }
    requireOfPin(data.channelUnits.empty() ||
                     (data.channelAxis >= 0 && std::ssize(data.channelUnits) == shape[data.channelAxis]),
                 "its units do not fit its channels.");
}

} // namespace

Index storedBytes(const PinnedResult& pin) {
    Index bytes = 0;
    for (const auto& [name, array] : arraysOfPin(withUsedPartOnly(pin.result.job), pin.result))
        bytes += array.size() * elementBytes(array.dtype());
    return bytes / 3 * 4;
}

void writePinnedResult(const PinnedResult& pin, const std::function<void(std::string_view)>& write) {
    PinnedResult carried = pin;
    carried.result.job = withUsedPartOnly(pin.result.job);
    if (carried.route)
        carried.route->device = nameWithoutHost(carried.route->device, pin.result.job.device.remote);
    DocumentJson json;
    carryPin({json, false}, carried);
    if (const auto& sampling = pin.result.job.data.sampling)
        json["sampling"] = {{"note", sampling->note}, {"method", sampling->method}};
    if (pin.result.isHeldMaximum)
        json["held_maximum"] = true;
    const std::string head = documentText(json);
    write(std::string_view(head).substr(0, head.size() - 1));
    for (const auto& [name, array] : arraysOfPin(carried.result.job, pin.result)) {
        write(fmt::format(",\n    \"{}\": ", name));
        writePinArray(array, write);
    }
    write("}");
}

PinnedResult parsePinnedResult(DocumentJson& json, const Settings& settings) {
    PinnedResult pin{{{{}, settings.prepare, settings.transform, settings.device}}};
    Result& result = pin.result;
    Job& job = result.job;
    carryPin({json, true}, pin);
    result.isHeldMaximum = json.value("held_maximum", false);
    job.transform.precision = result.resolved.spec.precision;
    // Its effect is in the output. Nobody is asked about this code, so nothing must be able to run it.
    job.transform.pre.clear();
    job.transform.post.clear();
    job.data.values = parsePinArray(json.at("data"));
    requireSoundPinData(job.data);

    result.resolved = resolveJob(job);
    const TransformSpec& spec = result.resolved.spec;
    result.output = parsePinArray(json, "output", spec.outputShape(), spec.outputType());
    requireOfPin(!result.output.isNull(), "it has no output.");
    result.input = parsePinArray(json, "input", spec.inputShape(), spec.inputType());
    if (json.contains("sampling"))
        job.data.sampling = parsePinSampling(json, result);
    return pin;
}

std::string recomputedPinWarning(const Settings& pinned) {
    if (pinned.source.path.empty())
        return {};
    return fmt::format(
        "Only the settings of the pin were saved, so it was recomputed from '{}', which may have changed "
        "since it was pinned.",
        pinned.source.path);
}

} // namespace fftx
