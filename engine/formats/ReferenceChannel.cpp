#include "formats/ReferenceChannel.h"

#include "analysis/Units.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "formats/Channels.h"
#include "formats/CsvText.h"
#include "formats/Save.h"
#include "products/ChannelUnits.h"
#include "products/OwnSamples.h"
#include "products/Relations.h"

#include <QIODevice>
#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <utility>

namespace fftx {
namespace {

bool savesCoherence(const Result& result, const Relation& relation) {
    return relation.scale == Scale::Transfer && averagedSegments(result) > 1;
}

std::string relationCsvHeader(const Result& result, const Relation& relation, const std::vector<Shape>& members) {
    const ResolvedJob& job = result.resolved;
    const Axis& frequency = job.outputAxes[job.spec.axes.front()];
    const int channelAxis = channelAxisOf(result);
    std::string text = csvText(withUnit(frequency.name, frequency.unit));
    for (Shape signal : members) {
        std::string name;
        for (int axis = 0; axis < std::ssize(signal); ++axis) {
            if (axis == channelAxis)
                name += " " + channelName(result, signal[axis]);
            else if (axis != job.segmentAxis && !isTransformed(job.spec, axis) && job.spec.shape[axis] > 1)
                name += " " + positionLabel(job.outputAxes[axis], signal[axis]);
        }
        const std::string unit = dataUnitAt(result, signal);
        signal[channelAxis] = relation.reference;
        text += ',' + csvText(withUnit(levelName(relation.scale) + name,
                                       relatedUnit(result, relation.scale, unit, dataUnitAt(result, signal))));
        if (relation.scale != Scale::Coherence)
            text += ',' + csvText(withUnit("Phase" + name, "°"));
        if (savesCoherence(result, relation))
            text += ',' + csvText("Coherence" + name);
    }
    return text + '\n';
}

} // namespace

Settings withReferenceFirst(Settings settings) {
    std::string& channels = settings.source.channel;
    std::string& reference = settings.view.reference;
    const bool namesSeveral = channels.find(',') != std::string::npos;
    if (needsReference(settings.view.scale.value_or(Scale::Raw)) && namesChannels(channels) &&
        (!reference.empty() || !namesSeveral))
        channels = (reference.empty() ? "0" : std::exchange(reference, {})) + "," + channels;
    return settings;
}

Relation relationOf(const Result& result, const ViewSettings& view, std::optional<Scale> scale) {
    const ResolvedJob& job = result.resolved;
    const int axis = channelAxisOf(result);
    if (axis < 0 || job.spec.shape[axis] < 2 || isTransformed(job.spec, axis))
        throw Error(ErrorCode::Usage, "This scale relates two channels, and there is only one.",
                    "Choose all of the file's channels, or another scale.");
    if (job.spec.axes.size() != 1 || job.spec.direction != Direction::Forward)
        throw Error(ErrorCode::Usage, "Channels are related by a forward transform along one axis.");
    if (result.isHeldMaximum || (result.fold && !withReadableSamples(result)))
        throw Error(ErrorCode::Usage, "Only the levels of these channels were kept, and not their phases.");

    std::vector<std::string> labels(job.spec.shape[axis]);
    for (Index channel = 0; channel < std::ssize(labels); ++channel)
        labels[channel] = positionLabel(job.outputAxes[axis], channel);
    // Some of a file's numbered channels keep their numbers as names.
    const auto named = std::ranges::find(labels, view.reference);
    const Relation relation{scale.value_or(view.scale.value_or(Scale::Transfer)),
                            trimmed(view.reference).empty() ? 0
                            : named != labels.end()         ? named - labels.begin()
                                                            : Index(indexOfLabel(labels, view.reference, "channel"))};
    if (relation.scale == Scale::Coherence && !result.fold && averagedSegments(result) < 2)
        throw Error(ErrorCode::Usage, "Coherence needs several segments, since that of one is always 1.",
                    "Set a segment length of at most an eighth of the record.");
    return relation;
}

void saveRelationCsv(const std::string& path, const Result& result, const Relation& relation, const Array& sums,
                     Index firstChannel) {
    const int axis = result.resolved.spec.axes.front();
    const Axis& frequency = result.resolved.outputAxes[axis];
    const Array related = relatedBins(result, sums, relation.scale);
    const Array coherence = savesCoherence(result, relation) ? relatedBins(result, sums, Scale::Coherence) : Array();
    const Index length = related.shape()[axis];
    const Index lowest = result.resolved.spec.kind == Kind::R2C ? 0 : -(length / 2);
    std::vector<Shape> members = signalsOf(result);
    std::erase_if(members, [&](const Shape& signal) { return signal[channelAxisOf(result)] < firstChannel; });
    const auto isReference = [&](const Shape& signal) {
        return isReferenceChannel(result, relation, signal[channelAxisOf(result)]);
    };
    if (relation.scale == Scale::Transfer && !std::ranges::all_of(members, isReference))
        std::erase_if(members, isReference);
    writeAtomically(path, [&](QIODevice& file) {
        std::string text = relationCsvHeader(result, relation, members);
        const auto end = std::back_inserter(text);
        for (Index bin = lowest; bin < lowest + length; ++bin) {
            fmt::format_to(end, "{:.15g}", frequency.origin + static_cast<double>(bin) * frequency.step + 0.0);
            for (Shape signal : members) {
                signal[axis] = (bin + length) % length;
                const auto value = related.at<std::complex<double>>(signal);
                fmt::format_to(end, ",{}", std::abs(value));
                if (relation.scale != Scale::Coherence)
                    fmt::format_to(end, ",{}", std::arg(value) * 180 / std::numbers::pi + 0.0);
                if (!coherence.isNull())
                    fmt::format_to(end, ",{}", coherence.at<std::complex<double>>(signal).real());
            }
            text += '\n';
            if (text.size() > 1 << 20 || bin + 1 == lowest + length) {
                file.write(text.data(), std::ssize(text));
                text.clear();
            }
        }
    });
}

} // namespace fftx
