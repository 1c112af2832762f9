#include "state/Hosts.h"

namespace fftx {

Hosts::Hosts(Preferences& preferences) : m_preferences(preferences) {
    for (const QString& entry : preferences.value("hosts").toStringList()) {
        const std::string name = entry.section(' ', 0, 0).toStdString();
        if (!name.empty())
            m_hosts[name].address = {.remote = name, .remoteProgram = entry.section(' ', 1).toStdString()};
    }
}

std::optional<Inventory> Hosts::inventoryOf(const std::string& name) const {
    return m_hosts.contains(name) ? m_hosts.at(name).inventory : std::nullopt;
}

void Hosts::list(const DeviceSettings& address, Lane::Done done) {
    const auto host = std::make_shared<Host>(Host{address.hostOnly()});
    m_asked.insert(address.remote);
    m_lane.stop();
    m_lane.startOnWorker(
        [host](Pipeline& worker, const Lane::Context& context) {
            host->inventory = worker.inventoryOf(host->address, context.progress);
        },
        [this, host, done = std::move(done)](const std::optional<Error>& failure) {
            if (!m_asked.contains(host->address.remote)) // It was removed meanwhile.
                return;
            if (!failure) {
                m_hosts[host->address.remote] = *host;
                save();
            }
            if (done)
                done(failure);
        });
    m_lane.releaseWorker();
}

void Hosts::listOnce(const DeviceSettings& address) {
    if (!address.remote.empty() && !m_asked.contains(address.remote) && !isListing())
        list(address, {});
}

void Hosts::remove(const std::string& name) {
    m_asked.erase(name);
    m_hosts.erase(name);
    save();
}

void Hosts::save() {
    QStringList entries;
    for (const auto& [name, host] : m_hosts)
        entries.append(QString::fromStdString(name + ' ' + host.address.remoteProgram));
    m_preferences.setValue("hosts", entries);
    emit changed();
}

} // namespace fftx
