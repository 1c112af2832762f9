#pragma once

#include "controls/PlainText.h"
#include "pipeline/DeviceRates.h"
#include "state/OptionalMeasurement.h"
#include "state/Workspace.h"

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

class QPushButton;

namespace fftx {

class ChartView;
class FigureCell;

/// The measured peaks of the chosen device, and the transform on screen under their roofline.
class RooflinePanel : public QWidget {
    Q_OBJECT

public:
    explicit RooflinePanel(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// The host, and the device's index there.
    using DeviceKey = std::pair<std::string, int>;

    std::optional<DeviceKey> chosenKey() const;
    void measureOrStop();
    void showRates();

    Workspace& m_workspace;
    OptionalMeasurement m_measurement;
    std::map<DeviceKey, DeviceRates> m_rates;
    QPushButton* m_measure;
    TextLabel* m_note = new TextLabel(Tone::Muted);
    std::vector<FigureCell*> m_figures;
    ChartView* m_chart;
};

} // namespace fftx
