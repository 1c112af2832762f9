#pragma once

#include "documents/Project.h"
#include "documents/SettingEdits.h"
#include "paint/Figure.h"
#include "state/Outcome.h"

// What several panels need to say or store of the settings.
namespace fftx {

QString gapRemedyTitle(GapRemedy remedy);

Project projectOf(const Settings& settings, const Zoom& zoom, std::vector<Pin> pins);
/// The visible pins that have a result, under their own names or ones that say what differs.
std::vector<PinnedTrace> tracesOf(const Settings& current, const std::vector<Pin>& pins);
Zoom zoomOf(const Project& project);
/// The start of the names offered for saved files: the data file's, or the generator's.
QString fileStem(const Settings& settings);

} // namespace fftx
