#pragma once

#include "controls/Page.h"
#include "controls/PlainText.h"
#include "state/Workspace.h"

class QTreeWidget;

namespace fftx {

/// The computer's OpenCL devices and FFT libraries, and the self-test.
class DevicesPage : public Page {
    Q_OBJECT

public:
    explicit DevicesPage(Workspace& workspace);

private:
    void showInventory(const Inventory& inventory);

    QTreeWidget* m_devices;
    QTreeWidget* m_libraries;
    TextLabel* m_advice = TextLabel::wrapping(Tone::Warning);
};

} // namespace fftx
