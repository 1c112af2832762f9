#pragma once

#include "controls/SettingsForm.h"

namespace fftx {

/// What happens to the data before the transform, in the order in which it happens.
class PreparePanel : public SettingsForm {
    Q_OBJECT

public:
    explicit PreparePanel(Workspace& workspace);

private:
    void addWindowRows();
    void addPaddingRows();
};

} // namespace fftx
