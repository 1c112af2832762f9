#pragma once

#include "formats/OutputChecks.h"
#include "state/FileOpener.h"
#include "state/Hosts.h"
#include "state/JobRunner.h"
#include "state/LiveSession.h"
#include "state/Notices.h"
#include "state/Pins.h"
#include "state/Preferences.h"
#include "state/SettingsStore.h"

namespace fftx {

/// Everything that the pages and panels of one window share. It feeds the settings to the runner, and the runner's
/// troubles to the banner.
class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(const Settings& initial);

    const Settings& settings() const { return m_store.settings(); }
    const Draft& draft() const { return m_live.isShown() ? m_live.draft() : m_runner.draft(); }
    /// The segments and window function in use where the settings may name none: on a long or a live signal.
    const PrepareSettings* automaticPrepare() const;
    const Outcome& outcome() const { return m_runner.outcome(); }
    /// Of the computer that the settings name; unset until it has answered.
    std::optional<Inventory> inventory() const { return inventoryOf(settings().device); }

    SettingsStore& store() { return m_store; }
    JobRunner& runner() { return m_runner; }
    Pins& pin() { return m_pins; }
    LiveSession& live() { return m_live; }
    const LiveSession& live() const { return m_live; }
    Notices& notices() { return m_notices; }
    Preferences& preferences() { return m_preferences; }
    Hosts& hosts() { return m_hosts; }
    FileOpener& opener() { return m_opener; }

    /// Starts computing, as the first edit would.
    void start();
    /// The same, on the device and library that rememberDevice() stored, unless the settings name their own.
    void startOnRememberedDevice();
    /// A host is never started on.
    void rememberDevice();
    /// Takes the host and the device from `choice`, and keeps the library if it is to be had there.
    void chooseDevice(const DeviceSettings& choice);
    /// Forgets it, leaves it and ends its worker.
    void removeHost(const std::string& name);
    bool isStarted() const { return m_isStarted; }

    /// As in SettingsStore, but an Error that `change` throws goes to the banner.
    void edit(const QString& label, const SettingsStore::Edit& change);
    void adjust(const QString& label, const SettingsStore::Edit& change);
    /// Runs `action` now; an Error goes to the banner. Returns whether it succeeded.
    bool attempt(const std::function<void()>& action);
    /// The same, once the outcome has its arrays, which may have to be fetched.
    void attemptWithArrays(const std::function<void()>& action);
    void report(const Error& error);

    /// Adds "Locate…" to the notice if the file of one of these settings is gone.
    void offerToLocate(Notice& notice, const std::vector<std::string>& settingNames);

    /// Reads or writes files off the GUI thread, in order, and to the end even if the window closes. `then` runs on
    /// the GUI thread after a success; a failure goes to the banner.
    void doFileWork(std::function<void()> work, std::function<void()> then);
    bool hasFileWork() const { return m_files.isBusy(); }

signals:
    /// The settings, the draft or the inventory changed: time for controls to redraw.
    void refreshed();
    /// The settings are about to become those of other work, which nothing that is under way may go on changing.
    void leavingWork();
    void locateRequested(const std::string& settingName);

private:
    std::optional<Inventory> inventoryOf(const DeviceSettings& device) const;
    void giveUpMissingDevice();
    void protectOpenFiles();
    void followRunner();
    void postFailure(const Error& error);
    void postPinFailures();
    void postPinWarnings();
    void postWarnings();

    /// First, so that it outlasts the file work.
    ProtectedInputs m_openFiles;
    SettingsStore m_store;
    Notices m_notices;
    Preferences m_preferences;
    Hosts m_hosts{m_preferences};
    JobRunner m_runner;
    Pins m_pins{m_store, m_runner};
    LiveSession m_live{*this};
    FileOpener m_opener{*this};
    Lane m_files{Lane::OnClose::Finish};
    bool m_isStarted = false;
    bool m_isRefreshDue = false;
    /// Set if the window started on it.
    std::optional<DeviceSettings> m_rememberedDevice;
    /// The latest settings that gave a result on the chosen library.
    std::optional<Settings> m_lastGood;
};

} // namespace fftx
