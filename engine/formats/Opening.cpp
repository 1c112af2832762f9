#include "formats/Opening.h"

#include "analysis/Accuracy.h"
#include "core/DTypes.h"
#include "formats/Calibration.h"
#include "formats/Channels.h"
#include "formats/Excerpts.h"
#include "formats/Sensitivity.h"
#include "formats/SourceViews.h"
#include "formats/gaps/Gaps.h"
#include "jobs/Generation.h"

#include <algorithm>
#include <utility>

namespace fftx {
namespace {

/// A failure leaves the stage as it was.
void layOutChannels(OpeningStage& stage, int axis) {
    OpenedFile file;
    file.info = stage.bareInfo;
    file.source = stage.bareSource;
    if (axis >= 0)
        file.setChannels(axis);
    if (const std::optional<double> step = stage.bareInfo.stepBesideMatrix; step && axis >= 0)
        file.info.axes[longAxesOf(stage.bareInfo.shape, axis).front()] = {.name = "time", .step = *step, .unit = "s"};
    const std::vector<double> factors = applyValueUnits(file.info, stage.key.source);
    stage.file.source = scaledSource(stage.bareSource, factors, file.info.channelAxis);
    stage.file.info = std::move(file.info);
    stage.channelAxis = axis;
}

} // namespace

bool asksForDouble(const Settings& settings) {
    return settings.transform.precision.value_or(Precision::Single) != Precision::Single;
}

OpeningKey::OpeningKey(const Settings& settings) {
    const SourceSettings& all = settings.source;
    source = {.path = all.path, .shape = all.shape, .valueUnit = all.valueUnit, .sensitivity = all.sensitivity};
    if (all.path.empty()) {
        source.generator = all.generator;
        source.rateHz = all.rateHz;
        generatedAxes = settings.transform.axes;
        std::sort(generatedAxes.begin(), generatedAxes.end());
    } else {
        source.variable = all.variable;
        source.format = all.format;
        source.table = all.table;
        source.raw = all.raw;
        // Readers ask only whether there is one: it settles a doubt about the unit of the times.
        source.rateHz = all.rateHz || !all.steps.empty() ? std::optional(1.0) : std::nullopt;
        // Whoever names a channel means I or Q alone.
        source.iq = all.iq == IqChoice::Auto && namesChannels(all.channel) ? IqChoice::Off : all.iq;
    }
}

bool OpeningStage::followTimeAxis(const Settings& settings) {
    const int axis = channelAxisBySettings(bareInfo, settings.source, settings.transform.axes);
    if (axis == channelAxis)
        return false;
    layOutChannels(*this, axis);
    return true;
}

OpeningStage openSource(const Settings& settings, const Progress& progress) {
    const SourceSettings& source = settings.source;
    OpeningStage stage{OpeningKey(settings), asksForDouble(settings)};
    if (!source.path.empty()) {
        const InputFile file(source.path);
        stage.name = file.name();
        stage.file = openFile({file, stage.key.source, progress, stage.isDouble});
        stage.isInMemory = dynamic_cast<const ArraySource*>(stage.file.source.get()) != nullptr;
        stage.bareSource = lockedSource(stage.file.source);
        stage.modifiedMs = file.modifiedMs();
        stage.bytes = file.size();
        stage.bareInfo = stage.file.info;
        layOutChannels(stage, channelAxisBySettings(stage.bareInfo, source, settings.transform.axes));
        return stage;
    }
    if (source.generator.name.empty())
        throw Error(ErrorCode::Usage, "There is no data.", "Give a file, or a generator such as --generate tones.");
    const Dataset data = generateNamed({source.generator, source.shape, settings.transform.axes,
                                        stage.isDouble ? Precision::Double : Precision::Single, source.rateHz});
    stage.name = data.name;
    stage.file = OpenedFile("Generated: " + data.name, std::make_shared<ArraySource>(data.values));
    stage.file.info.axes = data.axes;
    stage.file.followsPrecision = true;
    stage.file.source = scaledSource(stage.file.source, applyValueUnits(stage.file.info, source), -1);
    return stage;
}

std::optional<Excerpt> excerptFor(const OpenedFile& file, const SourceSettings& settings) {
    return settings.path.empty() ? std::nullopt : chooseExcerpt(*file.source, wholeAxisOf(file.info), settings);
}

ReadingStage readBlock(const OpenedFile& file, const Block& block, const SourceSettings& settings,
                       const Progress& progress) {
    ReadingStage stage{block, file.info.gaps, file.source->read(block, progress)};
    if (settings.path.empty())
        return stage;
    reportGaps(stage.values, stage.gaps);
    const DType type = stage.values.dtype();
    stage.needsRoomForSums = isFloating(type) && precisionOf(type) == Precision::Single &&
                             surveyValues(stage.values).peak * static_cast<double>(stage.values.size()) > 1e36;
    return stage;
}

} // namespace fftx
