#pragma once

#include "state/Workspace.h"

// The window opens a huge file on an excerpt of its own choosing, which must not pass for the whole elsewhere.
namespace fftx {

/// The workspace's settings with that excerpt named, for projects and commands.
Settings settingsWithExcerpt(const Workspace& workspace);

/// Runs `save` at once, unless such an excerpt is open: then the banner asks first. An Error goes to the banner.
void saveIfDataIsChosen(Workspace& workspace, const std::function<void()>& save);

} // namespace fftx
