#pragma once

#include "controls/SettingsForm.h"

namespace fftx {

class SegmentedChoice;

/// A transform or batch switch for each axis, the order of the axes, and the choice read back in words.
class AxesPanel : public SettingsForm {
    Q_OBJECT

public:
    explicit AxesPanel(Workspace& workspace);

private:
    struct Row {
        QWidget* widget = nullptr;
        TextLabel* name = nullptr;
        TextLabel* size = nullptr;
        SegmentedChoice* choice = nullptr;
    };

    void addAxisRow(int axis);
    void showAxes(const Dataset& data);
    QString sentence() const;

    std::vector<Row> m_rows;
};

} // namespace fftx
