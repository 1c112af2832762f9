#pragma once

#include "controls/SettingsForm.h"

class QToolButton;

namespace fftx {

/// A transform or batch switch for each axis, the order of the axes, and the choice read back in words.
class AxesPanel : public SettingsForm {
    Q_OBJECT

public:
    explicit AxesPanel(Workspace& workspace);

private:
    struct Row {
        QWidget* widget = nullptr;
        TextLabel* name = nullptr;
        QToolButton* transform = nullptr;
        QToolButton* batch = nullptr;
    };

    void addAxisRow(int axis);
    void showAxes(const Dataset& data);
    QString sentence() const;

    std::vector<Row> m_rows;
};

} // namespace fftx
