#pragma once

#include "documents/Pin.h"
#include "scene/PinnedTrace.h"
#include "state/JobRunner.h"
#include "state/PinComputer.h"
#include "state/SettingsStore.h"

namespace fftx {

/// A pin in the window, and how far it has got.
struct PinEntry {
    /// Never used again for another.
    int id = 0;
    /// Its result is the same object for as long as nothing in it changes.
    Pin pin;
    /// Set whenever the pin has a result.
    std::optional<Outcome> outcome;
    /// Why it has none.
    std::optional<Error> failure;

    /// A snapshot that waits for the screen to have values, and has no settings yet.
    bool awaitsScreen = false;
    bool awaitsTiming = false;
    /// Its results come as the companions of those on screen.
    bool isCompanion = false;
    /// A file that follows has been asked to be read anew.
    bool mustReread = false;
    /// The request on screen when the user cancelled the work on a snapshot, which then waits for another.
    std::optional<std::uint64_t> cancelledDuring;
    /// Keeps the data of a file that follows, so that a new window function reads nothing.
    std::shared_ptr<DraftReader> reader;
};

/// The traces that the current result is compared with, oldest first: snapshots, which stay as they were, and files,
/// which are transformed again whenever the settings change.
class Pins : public QObject {
    Q_OBJECT

public:
    Pins(SettingsStore& store, JobRunner& runner);

    /// Pins the result on screen once it has its arrays. It takes the current result's name along.
    void add();
    /// One with no result is computed, and a snapshot also timed, after the picture on screen.
    void add(Pin pin);
    /// Overlays those that are not on the list already.
    void addFiles(const std::vector<std::string>& paths);
    /// Adds one that is derived from `first`, and then from the settings as they change. Unless it `needsDevice`, it
    /// runs on FFTW and reaches the screen together with the result that it belongs to, from the runner's next request
    /// on.
    using Derivation = std::function<Pin(const Settings&)>;
    void addDerived(Derivation derive, const Settings& first, bool needsDevice);
    void replace(const std::vector<Pin>& pins);
    void removeIf(const std::function<bool(const PinEntry&)>& isUnwanted);
    void remove(int id);
    void clear();

    void rename(int id, const std::string& name);
    void setColour(int id, int colour);
    void setVisible(int id, bool isVisible);
    /// Computes again those that failed, on the hardware that `choose` makes of their own.
    void retry(const std::function<DeviceSettings(const DeviceSettings&)>& choose);
    void reread(const std::string& path);

    bool isOn() const { return !m_entries.empty(); }
    const std::vector<PinEntry>& entries() const { return m_entries; }
    /// What replace() needs to bring them back.
    std::vector<Pin> stored() const;
    /// What the plots draw.
    std::vector<PinnedTrace> traces() const;
    /// As automaticTraceNames() has them: the current result's, then one for each entry.
    std::vector<std::string> automaticNames() const;
    int freeColour() const { return freeTraceColour(m_store.settings().view.traceColour, all()); }
    /// Whether a visible one is yet to be computed for the settings on screen.
    bool isBehind() const;

    /// The newest that is drawn, which times and differences are taken against.
    const std::optional<Outcome>& outcome() const;
    /// Whether that is a snapshot, with a time of its own.
    bool comparesTimes() const;
    bool isRecomputed() const;

    /// The most memory for all their arrays, a quarter of the computer's at first. One pin is always allowed.
    void setMemoryBudget(Index bytes) { m_budgetBytes = bytes; }

signals:
    void changed();
    /// These are about to leave the list.
    void dropping(const std::vector<fftx::Pin>& pins);
    /// The result on screen was not pinned.
    void refused(const fftx::Error& error);

private:
    friend class PinComputer;

    PinEntry* find(int id);
    const PinEntry* reference() const;
    std::vector<Pin> all() const;
    const Settings& shownSettings() const;
    void append(Pin pin);
    void change(int id, const std::function<void(PinEntry&)>& edit);
    void publish();
    std::optional<Error> lackOfRoom(const PinEntry& entry, const Result& result) const;
    void followScreen();
    bool takeCompanion();
    void followDerivation();

    static void take(PinEntry& entry, Outcome outcome, bool isRecomputed);
    static void release(PinEntry& entry);

    SettingsStore& m_store;
    JobRunner& m_runner;
    std::vector<PinEntry> m_entries;
    int m_lastId = 0;
    Index m_budgetBytes;
    /// As last published.
    std::vector<std::string> m_names;
    std::uint64_t m_namedRequest = 0;
    /// The entry of addDerived(). For one on the device, also how it follows, and the settings that it was asked with.
    int m_derivedId = 0;
    Derivation m_derive;
    Settings m_derivedSettings;
    std::weak_ptr<const PinEntry> m_takenCompanion;
    PinComputer m_computer;
};

} // namespace fftx
