#include "state/Edits.h"

#include "documents/PinnedResult.h"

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

Project projectOf(const Settings& settings, const Zoom& zoom, const std::optional<Settings>& pinned,
                  const std::shared_ptr<const PinnedResult>& pinnedResult) {
    // A long recording is read again, as it cannot be stored with its result.
    Project project{settings, {}, pinned, pinnedResult && pinnedResult->result.fold ? nullptr : pinnedResult};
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
