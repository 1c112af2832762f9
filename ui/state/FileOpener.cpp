#include "state/FileOpener.h"

#include "documents/SettingEdits.h"
#include "state/Workspace.h"

namespace fftx {
namespace {

constexpr const char* opensReadableKey = "open-readable";

} // namespace

FileOpener::FileOpener(Workspace& workspace) : m_workspace(workspace), m_typed(settingsToTexts(workspace.settings())) {
    connect(&workspace.runner(), &JobRunner::examined, this, &FileOpener::settle);
    connect(&workspace.store(), &SettingsStore::changed, this, [this] {
        if (m_pending && m_pending->settings.source.path != m_workspace.settings().source.path)
            abandon();
    });
}

bool FileOpener::opensReadable() const {
    return m_workspace.preferences().value(opensReadableKey, true).toBool();
}

void FileOpener::setOpensReadable(bool isOn) {
    m_workspace.preferences().setValue(opensReadableKey, isOn);
}

void FileOpener::abandon() {
    m_pending.reset();
    m_workspace.runner().examineFirst({});
}

void FileOpener::openInitial() {
    if (!opensReadable() || m_workspace.settings().source.path.empty())
        return;
    m_pending = {m_workspace.settings()};
    m_workspace.runner().examineFirst(m_workspace.settings().source.path);
}

std::optional<EarlierFile> FileOpener::currentFile() const {
    // A file that was never read has not changed the view.
    if (m_pending)
        return m_pending->earlier;
    const Settings& settings = m_workspace.settings();
    const Draft& draft = m_workspace.draft();
    if (settings.source.path.empty() || settings.source.path == livePath || draft.path != settings.source.path ||
        !draft.job || !draft.resolved)
        return std::nullopt;
    Job whole = draft.recording && draft.recording->result.whole ? draft.recording->result.whole->job : *draft.job;
    whole.prepare.slice.clear();
    return EarlierFile{settings, characterOf(whole)};
}

void FileOpener::open(const std::string& path, const QString& label) {
    Settings named = m_workspace.settings();
    changeSource(named, {path});
    if (opensReadable()) {
        const std::optional<EarlierFile> earlier = currentFile();
        // The plots do not move about while the file is read.
        if (earlier)
            named.view.plots = earlier->settings.view.plots;
        m_pending = {named, label, earlier};
        m_workspace.runner().examineFirst(path);
    }
    m_workspace.store().endAdjustment();
    m_workspace.adjust(label, [&](Settings& settings) { settings = named; });
}

void FileOpener::settle(const DataCharacter& data) {
    if (!m_pending)
        return;
    const Pending pending = *m_pending;
    abandon();
    const SettingTexts typed = std::exchange(m_typed, {});
    SettingsStore& store = m_workspace.store();
    const bool isUntouched = store.history().count() == 0 && pending.label.isEmpty();
    m_workspace.adjust(pending.label.isEmpty() ? tr("Ready to read") : pending.label, [&](Settings& settings) {
        // What was typed stays, and so does what the user changed while the file was being read.
        SettingTexts kept;
        for (const SettingField& field : settingFields()) {
            const std::string text = field.get(settings);
            const auto given = std::ranges::find(typed, field.name, &SettingTexts::value_type::first);
            const bool isAsTyped = given != typed.end() && text == field.get(settingsFromTexts({*given}));
            const bool isChosenHere = field.group == SettingGroup::Prepare || field.group == SettingGroup::View;
            if (isChosenHere && (isAsTyped || text != field.get(pending.settings)))
                kept.emplace_back(field.name, text);
        }
        chooseOpeningSettings(settings, data, pending.earlier, kept);
    });
    store.endAdjustment();
    if (isUntouched)
        store.history().clear();
}

} // namespace fftx
