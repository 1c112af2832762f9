#include "panels/DevicePicker.h"

#include "controls/PlainText.h"
#include "core/Text.h"
#include "panels/HostDialog.h"
#include "settings/HostName.h"
#include "state/Edits.h"

#include <QAbstractItemView>
#include <QHBoxLayout>

namespace fftx {
namespace {

constexpr const char* addHostChoice = "add-host";

} // namespace

std::string deviceChoiceFor(const std::vector<DeviceInfo>& devices, const DeviceInfo& device) {
    for (const std::string& choice : {std::string(), device.name}) {
        if (chosenDevice(Inventory{devices}, {choice}) == device)
            return choice;
    }
    return std::to_string(device.index);
}

DevicePicker::DevicePicker(Workspace& workspace) : m_workspace(workspace) {
    m_device->setObjectName("device");
    m_library->setObjectName("backend");
    describeControl(m_library, tr("Library"), tr("The FFT library. It changes time and rounding, never the result."));

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(4);
    for (ChoiceBox* box : {m_device, m_library}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        // In a narrow window the lists give way, before the menus do.
        box->setMinimumWidth(64);
        layout->addWidget(box);
    }

    connect(m_device, &ChoiceBox::chosen, this, &DevicePicker::choose);
    connect(m_library, &ChoiceBox::chosen, this, [this](const std::string& value) {
        m_workspace.edit(tr("Library"), [&](Settings& settings) {
            settings.device.backend = parseName<Backend>(value);
            settings.device.tuning.clear();
        });
        m_workspace.rememberDevice();
    });
    connect(&workspace, &Workspace::refreshed, this, &DevicePicker::showDevices);
    connect(&workspace, &Workspace::refreshed, this, &DevicePicker::showLibraries);
    showDevices();
    showLibraries();
}

std::string DevicePicker::offerDevices(std::vector<Choice>& choices, const std::optional<Inventory>& inventory,
                                       const DeviceSettings& address) {
    const DeviceSettings& settings = m_workspace.settings().device;
    const bool isHere = address.remote.empty();
    const std::string prefix = isHere ? "" : "host:" + address.remote;
    // The host comes first, as the closed list cuts off the end.
    const auto titleOf = [&](const std::string& name) {
        return isHere ? plainDeviceName(name)
                      : toQt(address.remote + ": ") + plainDeviceName(nameWithoutHost(name, address.remote));
    };
    if (!inventory || inventory->devices.empty()) {
        const QString unlisted = isHere ? tr("Looking…") : toQt(address.remote);
        const QString none = isHere || !inventory ? tr("No OpenCL device") : titleOf(inventory->processor);
        const QString tip = inventory ? toQt(inventory->advice)
                            : isHere  ? QString()
                                      : tr("Connect, and list its devices.");
        choices.push_back({inventory ? none : unlisted, prefix, tip});
        m_targets[prefix] = address;
        return isHere ? settings.device : prefix;
    }
    std::string current = settings.device;
    const auto chosen = chosenDevice(inventory, settings);
    for (const DeviceInfo& device : inventory->devices) {
        const QString tip = QString("%1\n%2, %3")
                                .arg(toQt(device.name), toQt(device.platform),
                                     toQt(formatBytes(static_cast<double>(device.memoryBytes))));
        DeviceSettings target = address;
        target.device = isHere ? deviceChoiceFor(inventory->devices, device) : std::to_string(device.index);
        choices.push_back(
            {titleOf(device.name), isHere ? target.device : prefix + '/' + target.device, tip, toQt(device.problem)});
        m_targets[choices.back().value] = target;
        if (chosen == device)
            current = choices.back().value;
    }
    return current;
}

void DevicePicker::showDevices() {
    const DeviceSettings& settings = m_workspace.settings().device;
    std::map<std::string, Hosts::Host> hosts = m_workspace.hosts().all();
    hosts[""] = {{}, m_workspace.runner().inventory()};
    hosts.try_emplace(settings.remote, Hosts::Host{settings.hostOnly()});

    m_targets.clear();
    std::vector<Choice> choices;
    std::string current;
    for (const auto& [name, host] : hosts) {
        const std::string value = offerDevices(choices, host.inventory, host.address);
        if (name == settings.remote)
            current = value;
    }
    choices.push_back({m_workspace.hosts().all().empty() ? tr("Add a host…") : tr("Add or remove a host…"),
                       addHostChoice, tr("Use the devices of another computer, through ssh.")});
    m_device->setChoices(choices, current);
    m_device->view()->setMinimumWidth(std::min(m_device->view()->sizeHintForColumn(0) + 8, 640));

    const std::optional<Inventory> inventory = m_workspace.inventory();
    QString tip = tr("The OpenCL device that runs the transform: %1").arg(m_device->currentText());
    if (inventory && inventory->devices.empty())
        tip = toQt(inventory->advice);
    else if (settings.backend == Backend::Fftw && !m_workspace.settings().transform.hasCustomCode())
        tip = tr("FFTW runs on the processor of this device's computer. Choose another library to use the device.");
    describeControl(m_device, tr("Device"), tip);
}

void DevicePicker::choose(const std::string& value) {
    const auto known = m_targets.find(value);
    if (value == addHostChoice) {
        askForHost(this, m_workspace);
    } else if (known != m_targets.end()) {
        const DeviceSettings target = known->second;
        if (target.remote.empty() || m_workspace.hosts().inventoryOf(target.remote))
            m_workspace.chooseDevice(target);
        else
            moveToHost(this, m_workspace, target);
    }
    showDevices();
}

void DevicePicker::showLibraries() {
    const DeviceSettings& settings = m_workspace.settings().device;
    const std::optional<Inventory> inventory = m_workspace.inventory();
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
