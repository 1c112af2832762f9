#include "state/Pins.h"

#include "core/Memory.h"
#include "core/Text.h"
#include "documents/PinnedResult.h"
#include "documents/TraceNames.h"
#include "fold/Fold.h"
#include "formats/Paths.h"
#include "state/Edits.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

/// By address, as snapshots of one file share its data.
void countPinnedArrays(const Result& result, std::map<const void*, Index>& bytes) {
    std::vector<Array> arrays{result.job.data.values, result.input, result.output};
    if (const auto& fold = result.fold)
        arrays.insert(arrays.end(), {fold->spectrogram, fold->mean.levels, fold->maximum.levels});
    for (const Array& array : arrays) {
        if (!array.isNull())
            bytes[array.base()] = array.size() * elementBytes(array.dtype());
    }
}

/// Only spectra are compared, and the input is one only for an inverse transform.
Result withSpectraOnly(Result result) {
    result.difference = {};
    result.whole.reset();
    if (result.resolved.spec.direction != Direction::Inverse)
        result.input = {};
    return result;
}

} // namespace

Pins::Pins(SettingsStore& store, JobRunner& runner)
    : m_store(store), m_runner(runner), m_budgetBytes(hostMemoryBytes() / 4), m_computer(*this, runner) {
    connect(&runner, &JobRunner::statusChanged, this, &Pins::followScreen);
    connect(&runner, &JobRunner::resultChanged, this, &Pins::followScreen);
    connect(&store, &SettingsStore::changed, this, &Pins::followDerivation);
    // Beside a live input the runner has no work that would move the files along.
    connect(
        &store, &SettingsStore::changed, this,
        [this] {
            if (!m_runner.isAside() || m_entries.empty())
                return;
            publish();
            m_runner.scheduler().advance();
        },
        Qt::QueuedConnection);
}

void Pins::add() {
    const auto isOfScreen = [this](const PinEntry& entry) {
        return entry.awaitsScreen ||
               (entry.outcome && entry.outcome->exists() && entry.outcome->request == m_runner.outcome().request);
    };
    if (const auto same = std::ranges::find_if(m_entries, isOfScreen); same != m_entries.end())
        return setVisible(same->id, true);
    m_entries.push_back({.id = ++m_lastId,
                         .pin = {.name = m_store.settings().view.traceName, .colour = freeColour()},
                         .awaitsScreen = true});
    followScreen();
    if (find(m_lastId) && !m_store.settings().view.traceName.empty())
        m_store.edit(tr("Pin"), [](Settings& settings) { settings.view.traceName.clear(); });
    publish();
    if (find(m_lastId) && m_runner.outcome().exists())
        m_runner.withArrays({});
}

void Pins::append(Pin pin) {
    PinEntry& entry = m_entries.emplace_back(PinEntry{.id = ++m_lastId, .pin = std::move(pin)});
    if (const auto& held = entry.pin.result)
        entry.outcome = {
            .settings = entry.pin.settings, .result = held->result, .route = held->route, .timing = held->timing};
    else if (entry.pin.follows)
        release(entry);
}

void Pins::add(Pin pin) {
    append(std::move(pin));
    publish();
    m_runner.scheduler().disturb();
}

void Pins::addDerived(Derivation derive, const Settings& first, bool needsDevice) {
    Pin pin = derive(first);
    m_derivedSettings = pin.settings;
    append(std::move(pin));
    m_derivedId = m_lastId;
    m_entries.back().isCompanion = !needsDevice;
    m_runner.setCompanion(needsDevice ? nullptr : PinComputer::companionOf(m_derivedId, derive));
    m_derive = needsDevice ? std::move(derive) : nullptr;
    publish();
}

void Pins::followDerivation() {
    PinEntry* entry = m_derive ? find(m_derivedId) : nullptr;
    if (!entry)
        return;
    const Pin pin = m_derive(m_store.settings());
    if (std::exchange(m_derivedSettings, pin.settings) != pin.settings) {
        // Under another id, so that work which is under way is not taken for it.
        *entry = {.id = m_derivedId = ++m_lastId,
                  .pin = {.settings = pin.settings, .name = entry->pin.name, .colour = entry->pin.colour}};
    } else if (entry->pin.isVisible == pin.isVisible) {
        return;
    }
    entry->pin.isVisible = pin.isVisible;
    publish();
}

bool Pins::takeCompanion() {
    const std::shared_ptr<const PinEntry>& made = m_runner.outcome().companion;
    PinEntry* entry = made ? find(made->id) : nullptr;
    if (!entry || std::exchange(m_takenCompanion, made).lock() == made)
        return false;
    release(*entry);
    std::tie(entry->pin.settings, entry->pin.isVisible, entry->failure) =
        std::tie(made->pin.settings, made->pin.isVisible, made->failure);
    if (made->outcome)
        take(*entry, *made->outcome, false);
    return true;
}

void Pins::addFiles(const std::vector<std::string>& paths) {
    for (const std::string& given : paths) {
        const std::string path = absolutePathOf(given);
        const auto same = std::ranges::find_if(m_entries, [&](const PinEntry& entry) {
            return entry.pin.follows && entry.pin.settings.source.path == path;
        });
        if (same != m_entries.end())
            same->pin.isVisible = same->mustReread = true;
        else
            append(followingPin(path, freeColour()));
    }
    publish();
    m_runner.scheduler().disturb();
}

void Pins::replace(const std::vector<Pin>& pins) {
    std::vector<Pin> leaving = stored();
    std::erase_if(leaving, [&](const Pin& pin) { return std::ranges::count(pins, pin) > 0; });
    if (!leaving.empty())
        emit dropping(leaving);
    m_entries.clear();
    for (const Pin& pin : pins)
        append(pin);
    publish();
    m_runner.scheduler().disturb();
}

void Pins::removeIf(const std::function<bool(const PinEntry&)>& isUnwanted) {
    std::vector<Pin> leaving;
    for (const PinEntry& entry : m_entries) {
        if (isUnwanted(entry) && !entry.awaitsScreen && entry.id != m_derivedId)
            leaving.push_back(entry.pin);
    }
    if (!leaving.empty())
        emit dropping(leaving);
    if (std::erase_if(m_entries, isUnwanted) > 0)
        publish();
}

void Pins::remove(int id) {
    removeIf([id](const PinEntry& entry) { return entry.id == id; });
}

void Pins::clear() {
    removeIf([](const PinEntry&) { return true; });
}

void Pins::change(int id, const std::function<void(PinEntry&)>& edit) {
    if (PinEntry* entry = find(id)) {
        edit(*entry);
        publish();
    }
}

void Pins::rename(int id, const std::string& name) {
    change(id, [&](PinEntry& entry) { entry.pin.name = name; });
}

void Pins::setColour(int id, int colour) {
    change(id, [&](PinEntry& entry) { entry.pin.colour = colour; });
}

void Pins::setVisible(int id, bool isVisible) {
    change(id, [&](PinEntry& entry) {
        entry.pin.isVisible = isVisible;
        // A hidden file can be read again, so it takes no memory.
        if (entry.pin.follows && !isVisible)
            release(entry);
    });
    if (isBehind())
        m_runner.scheduler().disturb();
}

void Pins::retry(const std::function<DeviceSettings(const DeviceSettings&)>& choose) {
    for (PinEntry& entry : m_entries) {
        entry.cancelledDuring.reset();
        if (!std::exchange(entry.failure, std::nullopt))
            continue;
        if (entry.pin.follows)
            release(entry);
        else
            entry.pin.settings.device = choose(entry.pin.settings.device);
    }
    publish();
    m_runner.scheduler().disturb();
}

void Pins::reread(const std::string& path) {
    for (PinEntry& entry : m_entries)
        entry.mustReread |= entry.pin.follows && entry.pin.settings.source.path == path;
    m_runner.scheduler().disturb();
}

PinEntry* Pins::find(int id) {
    const auto found = std::ranges::find(m_entries, id, &PinEntry::id);
    return found == m_entries.end() ? nullptr : &*found;
}

std::vector<Pin> Pins::all() const {
    std::vector<Pin> pins;
    pins.reserve(m_entries.size());
    for (const PinEntry& entry : m_entries) {
        pins.push_back(entry.pin);
        if (entry.awaitsScreen)
            pins.back().settings = shownSettings();
    }
    return pins;
}

std::vector<Pin> Pins::stored() const {
    std::vector<Pin> pins;
    for (const PinEntry& entry : m_entries) {
        if (!entry.awaitsScreen)
            pins.push_back(entry.pin);
    }
    return pins;
}

const Settings& Pins::shownSettings() const {
    return m_runner.outcome().exists() ? m_runner.outcome().settings : m_store.settings();
}

std::vector<PinnedTrace> Pins::traces() const {
    return tracesOf(shownSettings(), all());
}

std::vector<std::string> Pins::automaticNames() const {
    return automaticTraceNames(shownSettings(), all());
}

bool Pins::isBehind() const {
    return std::ranges::any_of(m_entries,
                               [this](const PinEntry& entry) { return m_computer.dueSettings(entry).has_value(); });
}

const PinEntry* Pins::reference() const {
    const auto newest = std::find_if(m_entries.rbegin(), m_entries.rend(),
                                     [](const PinEntry& entry) { return entry.pin.isVisible && entry.outcome; });
    return newest == m_entries.rend() ? nullptr : &*newest;
}

const std::optional<Outcome>& Pins::outcome() const {
    static const std::optional<Outcome> none;
    return reference() ? reference()->outcome : none;
}

bool Pins::comparesTimes() const {
    const PinEntry* entry = reference();
    return entry && !entry->pin.follows && !entry->isCompanion && !entry->pin.result->result.isHeldMaximum;
}

bool Pins::isRecomputed() const {
    return reference() && reference()->pin.result->isRecomputed;
}

void Pins::publish() {
    if (m_derivedId != 0 && !find(m_derivedId)) {
        m_derivedId = 0;
        m_runner.setCompanion({});
    }
    m_names = automaticNames();
    emit changed();
}

void Pins::take(PinEntry& entry, Outcome outcome, bool isRecomputed) {
    outcome.result = withSpectraOnly(outcome.result);
    entry.pin.result =
        std::make_shared<PinnedResult>(PinnedResult{outcome.result, outcome.route, outcome.timing, isRecomputed});
    entry.outcome = std::move(outcome);
    entry.failure.reset();
}

void Pins::release(PinEntry& entry) {
    entry.pin.result.reset();
    entry.outcome.reset();
    entry.failure.reset();
    entry.reader.reset();
}

std::optional<Error> Pins::lackOfRoom(const PinEntry& entry, const Result& result) const {
    std::map<const void*, Index> arrays;
    for (const PinEntry& other : m_entries) {
        if (other.id != entry.id && other.outcome)
            countPinnedArrays(other.outcome->result, arrays);
    }
    if (arrays.empty())
        return std::nullopt;
    countPinnedArrays(withSpectraOnly(result), arrays);
    Index bytes = 0;
    for (const auto& array : arrays)
        bytes += array.second;
    if (bytes <= m_budgetBytes)
        return std::nullopt;
    return Error(ErrorCode::TooLarge,
                 fmt::format("The traces would take {} of memory, and may have {}.",
                             formatBytes(static_cast<double>(bytes)), formatBytes(static_cast<double>(m_budgetBytes))),
                 "Remove a trace, or hide a file.");
}

void Pins::followScreen() {
    if (m_entries.empty())
        return;
    const Outcome& shown = m_runner.outcome();
    bool hasChanged = std::exchange(m_namedRequest, shown.request) != shown.request && automaticNames() != m_names;
    hasChanged |= takeCompanion();
    // A result that was pinned early still gets the measurements that follow it.
    const auto entry = std::ranges::find_if(m_entries, [&](const PinEntry& candidate) {
        return candidate.awaitsScreen || (candidate.outcome && candidate.outcome->request == shown.request);
    });
    if (entry != m_entries.end() && shown.result.hasValues() && !(shown.result.fold && shown.isPreview)) {
        if (const std::optional<Error> lack = entry->awaitsScreen ? lackOfRoom(*entry, shown.result) : std::nullopt) {
            m_entries.erase(entry);
            publish();
            emit refused(*lack);
            return;
        }
        const std::optional<Outcome>& held = entry->outcome;
        if (!held || !held->result.output.isSameView(shown.result.output) ||
            held->timing.has_value() != shown.timing.has_value() ||
            held->result.input.isNull() != withSpectraOnly(shown.result).input.isNull()) {
            take(*entry, shown, false);
            entry->pin.settings = withoutView(shown.settings);
            entry->awaitsScreen = false;
            hasChanged = true;
        }
    }
    if (hasChanged)
        publish();
}

} // namespace fftx
