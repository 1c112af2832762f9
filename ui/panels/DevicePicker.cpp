#include "panels/DevicePicker.h"

#include "controls/PlainText.h"
#include "core/Text.h"
#include "state/Edits.h"

#include <QHBoxLayout>

namespace fftx {

std::string deviceChoiceFor(const std::vector<DeviceInfo>& devices, const DeviceInfo& device) {
    for (const std::string& choice : {std::string(), device.name}) {
        if (chosenDevice(Inventory{devices}, {choice}) == device)
            return choice;
    }
    return std::to_string(device.index);
}

DevicePicker::DevicePicker(Workspace& workspace) : m_workspace(workspace) {
    m_device->setObjectName("device");
    m_device->setMinimumContentsLength(16);
    m_library->setObjectName("backend");
    m_library->setMinimumContentsLength(7);
    describeControl(m_library, tr("Library"), tr("The FFT library. It changes time and rounding, never the result."));

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    for (const auto& [text, box] : {std::pair(tr("Dev&ice"), m_device), std::pair(tr("Li&brary"), m_library)}) {
        auto* label = new QLabel(text);
        label->setBuddy(box);
        // In a narrow window the lists give way, before the tabs do.
        box->setMinimumWidth(64);
        layout->addWidget(label);
        layout->addWidget(box);
        layout->addSpacing(6);
    }

    connect(m_device, &ChoiceBox::chosen, this, [this](const std::string& value) {
        m_workspace.edit(tr("Device"), [&](Settings& settings) { settings.device.device = value; });
        m_workspace.rememberDevice();
    });
    connect(m_library, &ChoiceBox::chosen, this, [this](const std::string& value) {
        m_workspace.edit(tr("Library"),
                         [&](Settings& settings) { settings.device.backend = parseName<Backend>(value); });
        m_workspace.rememberDevice();
    });
    connect(&workspace, &Workspace::refreshed, this, &DevicePicker::showDevices);
    connect(&workspace, &Workspace::refreshed, this, &DevicePicker::showLibraries);
    showDevices();
    showLibraries();
}

void DevicePicker::showDevices() {
    const Settings& settings = m_workspace.settings();
    const auto& inventory = m_workspace.runner().inventory();
    if (!inventory || inventory->devices.empty()) {
        m_device->setChoices({{inventory ? tr("No OpenCL device") : tr("Looking…"), ""}}, settings.device.device);
        m_device->setEnabled(!settings.device.device.empty());
        describeControl(m_device, tr("Device"),
                        inventory ? toQt(inventory->advice) : tr("The OpenCL devices are being listed."));
        return;
    }

    std::vector<Choice> choices;
    for (const DeviceInfo& device : inventory->devices) {
        const QString tip = QString("%1\n%2, %3")
                                .arg(toQt(device.name), toQt(device.platform),
                                     toQt(formatBytes(static_cast<double>(device.memoryBytes))));
        choices.push_back({toQt(device.name), deviceChoiceFor(inventory->devices, device), tip, toQt(device.problem)});
    }
    const auto chosen = chosenDevice(inventory, settings.device);
    m_device->setChoices(choices, chosen ? deviceChoiceFor(inventory->devices, *chosen) : settings.device.device);

    const bool isUnused = chosen && settings.device.backend == Backend::Fftw && !settings.transform.hasCustomCode();
    m_device->setEnabled(!isUnused);
    describeControl(m_device, tr("Device"),
                    isUnused ? tr("FFTW runs on the processor. Choose another library to use an OpenCL device.")
                             : tr("The OpenCL device that runs the transform: %1").arg(m_device->currentText()));
}

void DevicePicker::showLibraries() {
    const DeviceSettings& settings = m_workspace.settings().device;
    const auto& inventory = m_workspace.runner().inventory();
    const bool hasNoDevice = inventory && !chosenDevice(inventory, {});

    std::vector<Choice> choices;
    for (const BackendFacts& facts : backendTable) {
        Choice choice{toQt(displayName(facts.backend)), nameOf(facts.backend), toQt(std::string(facts.summary))};
        if (inventory) {
            const auto known = std::ranges::find(inventory->backends, facts.backend, &BackendInfo::backend);
            if (known != inventory->backends.end())
                choice.obstacle = toQt(known->problem);
            if (choice.obstacle.isEmpty() && hasNoDevice && facts.usesOpenCl)
                choice.obstacle = tr("It needs an OpenCL device. %1").arg(toQt(inventory->advice));
        }
        choices.push_back(choice);
    }
    m_library->setChoices(choices, nameOf(settings.backend.value_or(hasNoDevice ? Backend::Fftw : Backend::ClFft)));
}

} // namespace fftx
