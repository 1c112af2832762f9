#pragma once

#include "bench/Presets.h"
#include "controls/SettingsForm.h"

namespace fftx {

class TickButton;

/// The side bar's section for the Benchmark page: what narrows or widens a preset.
class BenchOptions : public SettingsForm {
    Q_OBJECT

public:
    explicit BenchOptions(Workspace& workspace);

    /// Also returns to the preset's own libraries, lengths and batches.
    void setPreset(Preset preset);
    /// Throws ErrorCode::Usage for a field that cannot be read.
    SweepRequest request() const;

private:
    SweepRequest requestWithoutFields() const;
    QLineEdit* addField(const char* name, const QString& label, const QString& tip);
    QCheckBox* addTick(const char* name, const QString& label, const QString& tip);
    void showLibraries();

    Preset m_preset = Preset::Current;
    /// Empty while they are the preset's.
    std::vector<Backend> m_backends;
    TickButton* m_libraries;
    QLineEdit* m_lengths = nullptr;
    QLineEdit* m_batches = nullptr;
    QLineEdit* m_only = nullptr;
    QLineEdit* m_longest = nullptr;
    QCheckBox* m_allDevices = nullptr;
    QCheckBox* m_timesFftw = nullptr;
};

} // namespace fftx
