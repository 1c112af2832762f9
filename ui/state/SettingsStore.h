#pragma once

#include "settings/Settings.h"

#include <QObject>
#include <QUndoStack>

#include <functional>

namespace fftx {

/// The current settings and their history. Controls send edits here and redraw on changed().
class SettingsStore : public QObject {
    Q_OBJECT

public:
    using Edit = std::function<void(Settings&)>;

    explicit SettingsStore(Settings initial);

    const Settings& settings() const { return m_settings; }
    QUndoStack& history() { return m_history; }

    /// One undo step, named `label`. An edit that throws or changes nothing leaves no trace. One that a
    /// project could not hold throws.
    void edit(const QString& label, const Edit& change);
    /// Part of a drag: adjustments with one label make one undo step, until endAdjustment() or another edit.
    void adjust(const QString& label, const Edit& change);
    void endAdjustment() { ++m_gesture; }
    /// Whether the change that is being signalled takes a step back.
    bool isUndoing() const { return m_isUndoing; }

signals:
    void changed(const fftx::Settings& before);

private:
    class Step;
    void apply(const Settings& settings);

    Settings m_settings;
    QUndoStack m_history;
    int m_gesture = 0;
    bool m_isUndoing = false;
};

} // namespace fftx
