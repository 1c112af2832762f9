#pragma once

#include "controls/ChoiceBox.h"
#include "scene/DeviceName.h"
#include "state/Workspace.h"

namespace fftx {

/// The device and the FFT library, side by side.
class DevicePicker : public QWidget {
    Q_OBJECT

public:
    explicit DevicePicker(Workspace& workspace);

private:
    /// Adds the devices of one computer. Returns the value of the one that the settings would pick among them.
    std::string offerDevices(std::vector<Choice>& choices, const std::optional<Inventory>& inventory,
                             const DeviceSettings& address);
    void showDevices();
    void choose(const std::string& value);
    void showLibraries();

    Workspace& m_workspace;
    ChoiceBox* m_device = new ChoiceBox;
    ChoiceBox* m_library = new ChoiceBox;
    /// The host and the device behind each value of the list.
    std::map<std::string, DeviceSettings> m_targets;
};

/// The setting that picks this device, and has the best chance of meaning the same on another computer.
std::string deviceChoiceFor(const std::vector<DeviceInfo>& devices, const DeviceInfo& device);

} // namespace fftx
