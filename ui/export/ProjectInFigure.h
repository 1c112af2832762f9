#pragma once

#include "documents/Project.h"
#include "paint/Figure.h"
#include "state/Workspace.h"

namespace fftx {

/// Adds the project to the style of a PNG, off the GUI thread, and hands the style to `use`. Other formats hold none.
/// What the figure will not bring back goes to the banner.
void withProjectInFigure(Workspace& workspace, const Project& project, const std::string& path,
                         const FigureStyle& style, const std::function<void(const FigureStyle&)>& use);

} // namespace fftx
