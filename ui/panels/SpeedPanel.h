#pragma once

#include "controls/PlainText.h"
#include "pipeline/Diagnosis.h"
#include "state/OptionalMeasurement.h"
#include "state/Workspace.h"

#include <cstdint>
#include <optional>

namespace fftx {

class FigureCell;
class LaunchTimeline;
class MemoryBar;

/// Why the transform on screen takes its time. It measures only while it is seen, and after all else.
class SpeedPanel : public QWidget {
    Q_OBJECT

public:
    explicit SpeedPanel(Workspace& workspace);

    /// Of the outcome on screen, once it has been measured.
    const std::optional<Diagnosis>& diagnosis() const { return m_diagnosis; }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void followRunner();
    void askForProfile();
    QString whyNoDiagnosis() const;
    void showDiagnosis();

    Workspace& m_workspace;
    OptionalMeasurement m_measurement;
    /// The request that the next two, and any pending measurement, belong to.
    std::uint64_t m_request = 0;
    std::optional<Diagnosis> m_diagnosis;
    std::optional<Error> m_failure;

    LaunchTimeline* m_timeline;
    FigureCell* m_bandwidth;
    FigureCell* m_copies;
    TextLabel* m_memoryTotal = new TextLabel;
    MemoryBar* m_memory;
    TextLabel* m_sum = new TextLabel(Tone::Muted);
    TextLabel* m_conclusion = TextLabel::wrapping();
};

} // namespace fftx
