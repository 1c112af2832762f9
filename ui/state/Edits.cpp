#include "state/Edits.h"

#include "documents/PinnedResult.h"
#include "documents/TraceNames.h"
#include "pipeline/ComputedResult.h"

#include <QFileInfo>
#include <QObject>

#include <algorithm>

namespace fftx {

QString gapRemedyTitle(GapRemedy remedy) {
    switch (remedy) {
    case GapRemedy::Auto: return QObject::tr("Automatic");
    case GapRemedy::Fit: return QObject::tr("Fit at the true times");
    case GapRemedy::Hold: return QObject::tr("Hold the last value");
    case GapRemedy::Interpolate: return QObject::tr("Interpolate");
    case GapRemedy::Resample: return QObject::tr("Resample evenly");
    case GapRemedy::Zero: return QObject::tr("Fill with zeros");
    default: return QObject::tr("Leave as they are");
    }
}

std::vector<PinnedTrace> tracesOf(const Settings& current, const std::vector<Pin>& pins) {
    const std::vector<std::string> names = automaticTraceNames(current, pins);
    std::vector<PinnedTrace> traces;
    for (std::size_t i = 0; i < pins.size(); ++i) {
        const Pin& pin = pins[i];
        if (!pin.isVisible || !pin.result)
            continue;
        traces.push_back({pin.result->result, pin.name.empty() ? names[i + 1] : pin.name, pin.colour, names[0]});
        if (const auto& [result, route, timing, isRecomputed] = *pin.result; timing && route)
            traces.back().result.cost = costOf(*timing, *route);
    }
    return traces;
}

Project projectOf(const Settings& settings, const Zoom& zoom, std::vector<Pin> pins) {
    // A long recording is read again, as it cannot be stored with its result.
    for (Pin& pin : pins) {
        if (pin.result && pin.result->result.fold)
            pin.result.reset();
    }
    Project project{settings, {}, std::move(pins)};
    for (const auto& [axis, interval] : zoom)
        project.zoom[axis] = {interval.low, interval.high};
    return project;
}

Zoom zoomOf(const Project& project) {
    Zoom zoom;
    for (const auto& [axis, ends] : project.zoom)
        zoom[axis] = {ends.first, ends.second};
    return zoom;
}

QString fileStem(const Settings& settings) {
    const SourceSettings& source = settings.source;
    return QFileInfo(QString::fromStdString(source.path.empty() ? source.generator.name : source.path))
        .completeBaseName();
}

} // namespace fftx
