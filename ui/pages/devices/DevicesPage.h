#pragma once

#include "controls/Page.h"
#include "controls/PlainText.h"
#include "state/Workspace.h"

class QTreeWidget;

namespace fftx {

/// The OpenCL devices and FFT libraries of this computer and of the hosts that have answered, the chosen device's
/// peaks, and the self-test.
class DevicesPage : public Page {
    Q_OBJECT

public:
    explicit DevicesPage(Workspace& workspace);

private:
    void showInventories(Workspace& workspace);
    void addInventory(const Inventory& inventory);

    QTreeWidget* m_devices;
    QTreeWidget* m_libraries;
    TextLabel* m_advice = TextLabel::wrapping(Tone::Warning);
};

} // namespace fftx
