#pragma once

#include <QString>

class QMenuBar;

namespace fftx {

/// Every shortcut in the menus, and what the mouse and keys do on plots and while presenting, as aligned text.
QString keyList(const QMenuBar& menus);

} // namespace fftx
