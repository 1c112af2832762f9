#include "io/ProjectMigration.h"

#include "filter/Mask.h"
#include "io/FilterFiles.h"
#include "io/Load.h"

namespace fftx {

void migrateFromVersion1(Settings& settings) {
    SourceSettings& source = settings.source;
    const PrepareSettings& prepare = settings.prepare;
    const bool hasMask = hasMaskShape(settings.filter.shapes) || !settings.filter.strokes.empty();
    const bool countsAxes = !settings.transform.axes.empty() || !prepare.slice.empty() || !prepare.roll.empty() ||
                            settings.transform.kind || settings.transform.length;
    if (source.path.empty() || (!hasMask && !countsAxes))
        return;
    try {
        const SourceInfo info = inspectSource(settings);
        if (info.iq == IqChoice::On)
            source.iq = IqChoice::Off;
        if (info.formatName == "mrc" && info.variable == "images")
            source.variable = "volume";
        if (!hasMask || !info.stepInVersion1 || source.rateHz || !source.steps.empty())
            return;
        Loader loader;
        const Job job = loader.job(settings);
        SourceSettings before = source;
        before.steps = {*info.stepInVersion1};
        before.unit = "px";
        keepMaskOnItsBins(settings, before, loader.latestInfo(), job);
    } catch (const Error&) {
        return; // Whoever reads the file reports why it cannot be read.
    }
}

} // namespace fftx
