#pragma once

#include "controls/ChoiceBox.h"
#include "state/Workspace.h"

namespace fftx {

/// The device and the FFT library, side by side.
class DevicePicker : public QWidget {
    Q_OBJECT

public:
    explicit DevicePicker(Workspace& workspace);

private:
    void showDevices();
    void showLibraries();

    Workspace& m_workspace;
    ChoiceBox* m_device = new ChoiceBox;
    ChoiceBox* m_library = new ChoiceBox;
};

/// The setting that picks this device, and has the best chance of meaning the same on another computer.
std::string deviceChoiceFor(const std::vector<DeviceInfo>& devices, const DeviceInfo& device);

} // namespace fftx
