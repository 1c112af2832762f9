#include "state/Workspace.h"

#include "core/HostBlocks.h"
#include "documents/PinnedResult.h"
#include "documents/TraceNames.h"
#include "formats/InputFile.h"
#include "state/Edits.h"
#include "worker/WorkerPipeline.h"

namespace fftx {

Workspace::Workspace(const Settings& initial) : m_store(initial) {
    keepLargeBlocksOutOfTheHeap();
    connect(&m_store, &SettingsStore::changed, this, [this] {
        m_notices.clear(Topic::Action);
        protectOpenFiles();
        start();
        emit refreshed();
    });
    // The controls wait until the next task has been started, and redraw while it runs.
    connect(&m_runner, &JobRunner::draftChanged, this, [this] {
        if (!std::exchange(m_isRefreshDue, true))
            QMetaObject::invokeMethod(
                this,
                [this] {
                    m_isRefreshDue = false;
                    emit refreshed();
                },
                Qt::QueuedConnection);
    });
    connect(&m_runner, &JobRunner::inventoryChanged, this, &Workspace::refreshed);
    connect(&m_runner, &JobRunner::inventoryChanged, this, &Workspace::giveUpMissingDevice, Qt::QueuedConnection);
    connect(&m_hosts, &Hosts::changed, this, &Workspace::refreshed);
    connect(&m_live, &LiveSession::draftChanged, this, &Workspace::refreshed);
    connect(&m_runner, &JobRunner::statusChanged, this, &Workspace::followRunner);
    connect(&m_runner, &JobRunner::resultChanged, this, &Workspace::protectOpenFiles);
    connect(&m_pins, &Pins::changed, this, &Workspace::protectOpenFiles);
    protectOpenFiles();
    connect(&m_pins, &Pins::changed, this, &Workspace::postPinFailures);
    connect(&m_pins, &Pins::changed, this, &Workspace::postPinWarnings);
    connect(&m_pins, &Pins::refused, this, &Workspace::report);
}

const PrepareSettings* Workspace::automaticPrepare() const {
    if (const LiveState& live = m_live.state(); m_live.isShown())
        return live.info && !live.hasFrames ? &live.settings.prepare : nullptr;
    const std::optional<Recording>& recording = draft().recording;
    return recording ? &recording->prepare : nullptr;
}

void Workspace::start() {
    m_isStarted = true;
    if (m_live.followSettings())
        m_runner.standAside();
    else
        m_runner.submit(settings());
}

void Workspace::startOnRememberedDevice() {
    if (settings().device.device.empty() && !settings().device.backend && settings().device.remote.empty()) {
        m_store.edit({}, [this](Settings& settings) {
            settings.device.device = m_preferences.value("device").toString().toStdString();
            for (const BackendFacts& facts : backendTable) {
                // clFFT is the default anyway, and the direct DFT would refuse most files.
                if (facts.backend != Backend::ClFft && facts.backend != Backend::Direct &&
                    m_preferences.value("library").toString().toStdString() == facts.name)
                    settings.device.backend = facts.backend;
            }
        });
        m_store.history().clear();
        m_rememberedDevice = settings().device;
    }
    start();
}

void Workspace::rememberDevice() {
    const DeviceSettings& device = settings().device;
    if (!device.remote.empty())
        return;
    m_preferences.setValue("device", QString::fromStdString(device.device));
    m_preferences.setValue("library", device.backend ? QString::fromStdString(nameOf(*device.backend)) : QString());
}

std::optional<Inventory> Workspace::inventoryOf(const DeviceSettings& device) const {
    return device.remote.empty() ? m_runner.inventory() : m_hosts.inventoryOf(device.remote);
}

void Workspace::chooseDevice(const DeviceSettings& choice) {
    edit(tr("Device"), [&](Settings& settings) {
        DeviceSettings& device = settings.device;
        const bool isMoving = device.remote != choice.remote;
        std::tie(device.device, device.remote, device.remoteProgram) =
            std::tie(choice.device, choice.remote, choice.remoteProgram);
        if (isMoving)
            device = availableHardware(device, inventoryOf(device));
    });
    rememberDevice();
    if (m_runner.failure() && !choice.remote.empty())
        m_runner.retry();
}

void Workspace::removeHost(const std::string& name) {
    if (settings().device.remote == name)
        chooseDevice({});
    m_hosts.remove(name);
    m_runner.ask(
        [name](Pipeline& pipeline, const Lane::Context&) {
            if (auto* worker = dynamic_cast<WorkerPipeline*>(&pipeline))
                worker->disconnect(name);
        },
        [](const std::optional<Error>&) {});
}

void Workspace::giveUpMissingDevice() {
    const DeviceSettings available = availableHardware(settings().device, inventory());
    if (m_rememberedDevice != settings().device || available == settings().device)
        return;
    const bool isUntouched = m_store.history().count() == 0;
    edit(tr("Device"), [&](Settings& settings) { settings.device = available; });
    if (isUntouched)
        m_store.history().clear();
    m_notices.post(Topic::Action,
                   {Severity::Note, tr("The device or library of last time is missing, so the default is in use.")});
}

void Workspace::edit(const QString& label, const SettingsStore::Edit& change) {
    attempt([&] { m_store.edit(label, change); });
}

void Workspace::adjust(const QString& label, const SettingsStore::Edit& change) {
    attempt([&] { m_store.adjust(label, change); });
}

bool Workspace::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const Error& error) {
        report(error);
        return false;
    }
}

void Workspace::attemptWithArrays(const std::function<void()>& action) {
    if (m_pins.isBehind())
        return report(Error(ErrorCode::Usage, "A pinned trace is still being computed.", "Wait for it, or hide it."));
    m_runner.withArrays([this, action](const std::optional<Error>& failure) {
        if (failure)
            report(*failure);
        else
            attempt(action);
    });
}

void Workspace::report(const Error& error) {
    if (error.code() != ErrorCode::Cancelled)
        m_notices.post(Topic::Action, {Severity::Error, QString::fromUtf8(error.what())});
}

void Workspace::offerToLocate(Notice& notice, const std::vector<std::string>& settingNames) {
    Settings named = settings();
    for (const auto& [name, path] : pathsBySetting(named)) {
        if (std::ranges::count(settingNames, name) > 0 && modificationTimeMs(*path) == 0) {
            notice.remedies.push_back({tr("Locate…"), [this, setting = name] { emit locateRequested(setting); }});
            return;
        }
    }
}

void Workspace::doFileWork(std::function<void()> work, std::function<void()> then) {
    m_files.start([work = std::move(work)](const Lane::Context&) { work(); },
                  [this, then = std::move(then)](const std::optional<Error>& failure) {
                      if (failure)
                          report(*failure);
                      else if (then)
                          attempt(then);
                  });
}

void Workspace::protectOpenFiles() {
    std::vector<std::string> files = filesIn(settings());
    std::ranges::copy(filesIn(withoutView(outcome().settings)), std::back_inserter(files));
    for (const PinEntry& entry : m_pins.entries())
        std::ranges::copy(filesIn(entry.pin.settings), std::back_inserter(files));
    m_openFiles.set(std::move(files));
}

void Workspace::followRunner() {
    const Outcome& shown = outcome();
    if (shown.exists() && !shown.isPreview && !m_runner.failure())
        m_lastGood = shown.settings;
    // A host from the command line is listed once its login is known to work.
    if (shown.route && !shown.isPreview && m_runner.isCurrent() && shown.settings.device == settings().device)
        m_hosts.listOnce(settings().device);

    if (const auto& failure = m_runner.failure())
        postFailure(*failure);
    else
        m_notices.clear(Topic::Run);
    postWarnings();
}

void Workspace::postFailure(const Error& error) {
    Notice notice{Severity::Error, QString::fromUtf8(error.what())};
    if (!draft().job)
        offerToLocate(notice, {"file", "user-data"});
    const ErrorCode code = error.code();
    const std::vector<Reading> readings =
        draft().path == settings().source.path ? draft().readings : std::vector<Reading>();
    // The buttons stand for the options that the advice names.
    if (readings.size() > 1)
        notice.text = QString::fromStdString(error.problem());
    for (const Reading& reading : readings) {
        const QString label = QString::fromStdString(reading.label);
        notice.severity = Severity::Warning;
        notice.remedies.push_back({label, [this, label, texts = reading.settings] {
                                       edit(label, [&](Settings& settings) {
                                           for (const auto& [name, text] : texts)
                                               settingField(name).set(settings, text);
                                       });
                                   }});
    }
    if (readings.empty() && (code == ErrorCode::Crashed || code == ErrorCode::Device || code == ErrorCode::BadData))
        notice.remedies.push_back({tr("Try again"), [this] { m_runner.retry(); }});

    if (!settings().device.remote.empty() && code == ErrorCode::Crashed)
        notice.remedies.push_back({tr("Use this computer"), [this] { chooseDevice({}); }});

    // A project from another computer may name a device that this one lacks.
    if (const DeviceSettings available = availableHardware(settings().device, inventory());
        available != settings().device) {
        notice.remedies.push_back({tr("Use the default"), [this, available] {
                                       edit(tr("Device"), [&](Settings& settings) { settings.device = available; });
                                   }});
    }

    // The view may have changed since, without a run.
    std::optional<Settings> good = m_lastGood;
    if (!good && outcome().exists())
        good = outcome().settings;
    if (good && good->source.path == settings().source.path)
        std::tie(good->view, good->filter) = std::tie(settings().view, settings().filter);
    if (good && *good != settings()) {
        notice.remedies.push_back(
            {tr("Go back"), [this, good] { edit(tr("Go back"), [&](Settings& settings) { settings = *good; }); }});
    }
    m_notices.post(Topic::Run, notice);
}

void Workspace::postPinFailures() {
    const auto available = [this](const DeviceSettings& device) {
        return availableHardware(device, inventoryOf(device));
    };
    QStringList lines;
    bool lacksHardware = false;
    for (const PinEntry& entry : m_pins.entries()) {
        if (!entry.failure || !entry.pin.isVisible)
            continue;
        const Settings& pinned = entry.pin.settings;
        lacksHardware |= !entry.pin.follows && available(pinned.device) != pinned.device;
        lines << (entry.pin.follows ? tr("“%1” is not shown. %2") : tr("The pinned “%1” was not restored. %2"))
                     .arg(QString::fromStdString(subjectName(pinned.source)), QString::fromUtf8(entry.failure->what()));
    }
    if (lines.isEmpty())
        return m_notices.clear(Topic::PinFailure);
    const Remedy again{lacksHardware ? tr("Use the default") : tr("Try again"),
                       [this, available] { m_pins.retry(available); }};
    const Remedy remove{tr("Remove"), [this] {
                            m_pins.removeIf([](const PinEntry& entry) { return entry.failure && entry.pin.isVisible; });
                        }};
    m_notices.post(Topic::PinFailure, {Severity::Warning, lines.join('\n'), {again, remove}});
}

void Workspace::postPinWarnings() {
    QStringList lines;
    for (const PinEntry& entry : m_pins.entries()) {
        const Pin& pin = entry.pin;
        if (!entry.outcome || !pin.isVisible)
            continue;
        if (pin.result->isRecomputed)
            lines << QString::fromStdString(recomputedPinWarning(pin.settings));
        // What the current data is warned of too is in the banner already.
        for (const std::string& warning : entry.outcome->warnings) {
            if (pin.follows && std::ranges::count(outcome().warnings, warning) == 0)
                lines << QString::fromStdString(subjectName(pin.settings.source) + ": " + warning);
        }
    }
    lines.removeAll(QString());
    lines.removeDuplicates();
    if (lines.isEmpty())
        m_notices.clear(Topic::Pin);
    else
        m_notices.post(Topic::Pin, {Severity::Warning, lines.join('\n')});
}

void Workspace::postWarnings() {
    QStringList warnings;
    for (const std::string& warning : outcome().warnings) {
        // Both the reader and the transform count NaN; the first says more.
        if (warning.find("NaN") == std::string::npos || warnings.filter("NaN").isEmpty())
            warnings.append(QString::fromStdString(warning));
    }
    // Warnings about another file would pass for warnings about the one that was just opened.
    if (warnings.isEmpty() || outcome().settings.source.path != settings().source.path) {
        m_notices.clear(Topic::Data);
        return;
    }

    const bool isMended = outcome().settings.source.gaps != GapRemedy::Keep;
    Notice notice{isMended ? Severity::Note : Severity::Warning, warnings.join('\n')};
    if (const auto& info = draft().info; info && !isMended) {
        for (const GapRemedy remedy : info->gaps.remedies) {
            const QString title = gapRemedyTitle(remedy);
            notice.remedies.push_back({title, [this, title, remedy] {
                                           edit(title, [remedy](Settings& settings) { settings.source.gaps = remedy; });
                                       }});
        }
    }
    m_notices.post(Topic::Data, notice);
}

} // namespace fftx
