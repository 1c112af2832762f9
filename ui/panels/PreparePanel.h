#pragma once

#include "controls/SettingsForm.h"

namespace fftx {

/// How the data is cut, moved and padded before the transform.
class PreparePanel : public SettingsForm {
    Q_OBJECT

public:
    explicit PreparePanel(Workspace& workspace);

private:
    void addPaddingRows();
};

} // namespace fftx
