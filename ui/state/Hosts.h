#pragma once

#include "state/Preferences.h"
#include "state/WorkerLane.h"

#include <set>

namespace fftx {

/// The other computers that the user has added. They are remembered, but none is connected to until it is asked for.
class Hosts : public QObject {
    Q_OBJECT

public:
    struct Host {
        /// Its name and program.
        DeviceSettings address;
        /// Unset until it has answered in this sitting.
        std::optional<Inventory> inventory;
    };

    explicit Hosts(Preferences& preferences);

    const std::map<std::string, Host>& all() const { return m_hosts; }
    std::optional<Inventory> inventoryOf(const std::string& name) const;
    /// Asks a host for its devices, in place of any that is still being asked, and adds it if it answers.
    void list(const DeviceSettings& address, Lane::Done done);
    /// The same, unless it has been asked before.
    void listOnce(const DeviceSettings& address);
    void remove(const std::string& name);
    bool isListing() const { return m_lane.isBusy(); }

signals:
    void changed();

private:
    void save();

    Preferences& m_preferences;
    std::map<std::string, Host> m_hosts;
    std::set<std::string> m_asked;
    /// Its own, so that a host which is slow to answer holds up no picture.
    WorkerLane m_lane;
};

} // namespace fftx
