#pragma once

#include "controls/SettingsForm.h"

namespace fftx {

/// How the data lies on the device, and what that and the lengths mean for the route. Known before anything runs.
class LayoutPanel : public SettingsForm {
    Q_OBJECT

public:
    explicit LayoutPanel(Workspace& workspace);

private:
    void addLengthRows();
    void addRouteRows();
    Choice defaultOrder(const QString& text, bool isOutput) const;
};

} // namespace fftx
