#pragma once

#include "controls/SettingsForm.h"

namespace fftx {

/// A button for each measuring tool that suits the data, and the settings that go with them.
class MeasurePanel : public SettingsForm {
    Q_OBJECT

public:
    MeasurePanel(Workspace& workspace, const QList<QAction*>& tools);

private:
    void addToolButtons(const QList<QAction*>& tools);
    void addMarkerRows();
    void addPeakRow();
    void addImageRows();
    std::vector<Choice> planeChoices() const;
    std::vector<Choice> sumChoices() const;
};

} // namespace fftx
