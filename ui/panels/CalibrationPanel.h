#pragma once

#include "controls/SettingsForm.h"

namespace fftx {

/// What the axes and the values of the data stand for.
class CalibrationPanel : public SettingsForm {
    Q_OBJECT

public:
    explicit CalibrationPanel(Workspace& workspace);
};

} // namespace fftx
