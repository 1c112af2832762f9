#include "pages/devices/DevicesPage.h"

#include "core/Text.h"
#include "pages/devices/RooflinePanel.h"
#include "pages/devices/SelfTestPanel.h"
#include "pipeline/DeviceFacts.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QTreeWidget>

namespace fftx {
namespace {

QTreeWidget* makeFactList(const char* objectName, const QString& name) {
    auto* list = new QTreeWidget;
    list->setObjectName(objectName);
    list->setAccessibleName(name);
    list->setHeaderHidden(true);
    list->setColumnCount(2);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    return list;
}

template <class Parent>
QTreeWidgetItem* addFact(Parent* parent, const QString& name, const QString& value) {
    auto* item = new QTreeWidgetItem(parent, QStringList{name, value});
    item->setToolTip(1, plainTip(value));
    return item;
}

void embolden(QTreeWidgetItem* item) {
    QFont bold;
    bold.setBold(true);
    item->setFont(0, bold);
    item->setFont(1, bold);
}

void addDeviceFacts(QTreeWidget* list, const DeviceInfo& device) {
    const auto bytes = [](Index count) { return toQt(formatBytes(static_cast<double>(count))); };
    const QString type =
        device.type == DeviceType::Other ? DevicesPage::tr("Other") : toQt(nameOf(device.type)).toUpper();
    QTreeWidgetItem* item = addFact(list, QString("%1: %2").arg(device.index).arg(type), toQt(device.name));
    embolden(item);
    if (!device.problem.empty())
        addFact(item, DevicesPage::tr("Cannot be used"), toQt(device.problem));
    addFact(item, DevicesPage::tr("Vendor"), toQt(device.vendor));
    addFact(item, DevicesPage::tr("Platform"), toQt(device.platform));
    addFact(item, DevicesPage::tr("Driver"), toQt(device.driver));
    addFact(item, "OpenCL", toQt(device.openClVersion));
    addFact(item, DevicesPage::tr("Compute units"), QString::number(device.computeUnits));
    addFact(item, DevicesPage::tr("Memory"), bytes(device.memoryBytes));
    addFact(item, DevicesPage::tr("Largest allocation"), bytes(device.largestAllocationBytes));
    for (const auto& [name, value] : limitFacts(device))
        addFact(item, toQt(name), toQt(value));
    addFact(item, DevicesPage::tr("Double precision"),
            device.hasDouble ? DevicesPage::tr("yes") : DevicesPage::tr("no"));
    QTreeWidgetItem* extensions =
        addFact(item, DevicesPage::tr("Extensions"), QString::number(device.extensions.size()));
    for (const std::string& name : device.extensions)
        addFact(extensions, toQt(name), {})->setFirstColumnSpanned(true);
    item->setExpanded(true);
}

TextLabel* makePageHeading(const QString& text) {
    auto* heading = new TextLabel;
    heading->setText(text);
    heading->setEmphasis(1.15, true);
    return heading;
}

} // namespace

DevicesPage::DevicesPage(Workspace& workspace)
    : m_devices(makeFactList("device-list", tr("OpenCL devices"))),
      m_libraries(makeFactList("library-list", tr("FFT libraries"))) {
    m_libraries->setRootIsDecorated(false);
    m_advice->setObjectName("device-advice");
    m_advice->setText(tr("Looking for devices…"));

    auto* layout = new QGridLayout(this);
    layout->addWidget(m_advice, 0, 0, 1, 2);
    layout->addWidget(makePageHeading(tr("OpenCL devices")), 1, 0);
    layout->addWidget(m_devices, 2, 0);
    layout->addWidget(makePageHeading(tr("Peaks and roofline")), 1, 1);
    layout->addWidget(new RooflinePanel(workspace), 2, 1);
    layout->addWidget(makePageHeading(tr("FFT libraries")), 3, 0);
    layout->addWidget(m_libraries, 4, 0);
    layout->addWidget(makePageHeading(tr("Self-test")), 3, 1);
    layout->addWidget(new SelfTestPanel(workspace), 4, 1);
    layout->setHorizontalSpacing(14);
    layout->setColumnStretch(0, 2);
    layout->setColumnStretch(1, 3);
    layout->setRowStretch(2, 7);
    layout->setRowStretch(4, 3);

    const auto show = [this, &workspace] { showInventories(workspace); };
    connect(&workspace.runner(), &JobRunner::inventoryChanged, this, show);
    connect(&workspace.hosts(), &Hosts::changed, this, show);
}

void DevicesPage::showInventories(Workspace& workspace) {
    const Inventory inventory = workspace.runner().inventory().value_or(Inventory());
    m_advice->setText(toQt(inventory.advice + " " + inventory.emptyDrivers).trimmed());
    m_advice->setVisible(!m_advice->text().isEmpty());
    m_devices->clear();
    m_libraries->clear();
    addInventory(inventory);
    for (const auto& [name, host] : workspace.hosts().all()) {
        if (host.inventory)
            addInventory(*host.inventory);
    }
}

void DevicesPage::addInventory(const Inventory& inventory) {
    for (const DeviceInfo& device : inventory.devices)
        addDeviceFacts(m_devices, device);
    if (!inventory.host.empty())
        embolden(addFact(m_libraries, toQt(inventory.host), toQt(inventory.system)));
    for (const BackendInfo& library : inventory.backends) {
        const QString version = library.version.empty() ? tr("available") : toQt(library.version);
        addFact(m_libraries, toQt(displayName(library.backend)),
                library.problem.empty() ? version : toQt(library.problem))
            ->setDisabled(!library.problem.empty());
    }
    addFact(m_libraries, tr("Processor"), toQt(inventory.processor));
}

} // namespace fftx
