#pragma once

#include "state/Workspace.h"

class QWidget;

namespace fftx {

/// Asks for a host to add, starting from `address`, and offers to remove those that are there.
void askForHost(QWidget* parent, Workspace& workspace, const DeviceSettings& address = {});
/// Lists the host's devices and moves the work to its best one. A failure goes to the banner, and changes nothing.
void moveToHost(QWidget* parent, Workspace& workspace, const DeviceSettings& address);

} // namespace fftx
