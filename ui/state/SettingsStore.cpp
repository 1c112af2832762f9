#include "state/SettingsStore.h"

#include "settings/SettingFields.h"

#include <QScopedValueRollback>

namespace fftx {
namespace {

constexpr int undoSteps = 1000;

/// Throws for any value that a project or a command would refuse, so that whatever is saved opens again.
void requireReadable(Settings settings) {
    // Only the brush makes these, and they are too long to read at every move of the mouse.
    settings.filter.strokes.clear();
    settingsFromTexts(settingsToTexts(settings));
}

} // namespace

class SettingsStore::Step : public QUndoCommand {
public:
    Step(SettingsStore& store, const QString& label, Settings after)
        : QUndoCommand(label), m_store(store), m_before(store.m_settings), m_after(std::move(after)),
          m_gesture(store.m_gesture) {}

    void redo() override { m_store.apply(m_after); }
    void undo() override {
        m_store.endAdjustment();
        const QScopedValueRollback undoing(m_store.m_isUndoing, true);
        m_store.apply(m_before);
    }

    int id() const override { return 0; }
    bool mergeWith(const QUndoCommand* other) override {
        const auto* next = static_cast<const Step*>(other);
        if (next->m_gesture != m_gesture || next->text() != text())
            return false;
        m_after = next->m_after;
        setObsolete(m_after == m_before);
        return true;
    }

private:
    SettingsStore& m_store;
    Settings m_before;
    Settings m_after;
    int m_gesture;
};

SettingsStore::SettingsStore(Settings initial) : m_settings(std::move(initial)) {
    m_history.setUndoLimit(undoSteps);
}

void SettingsStore::edit(const QString& label, const Edit& change) {
    endAdjustment();
    adjust(label, change);
    endAdjustment();
}

void SettingsStore::adjust(const QString& label, const Edit& change) {
    Settings after = m_settings;
    change(after);
    if (after == m_settings)
        return;
    requireReadable(after);
    m_history.push(new Step(*this, label, std::move(after)));
}

void SettingsStore::apply(const Settings& settings) {
    const Settings before = std::exchange(m_settings, settings);
    emit changed(before);
}

} // namespace fftx
