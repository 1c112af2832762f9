#pragma once

#include "controls/SettingsForm.h"

namespace fftx {

/// How the spectrum is drawn. Nothing here reruns a transform.
class DisplayPanel : public SettingsForm {
    Q_OBJECT

public:
    explicit DisplayPanel(Workspace& workspace);

private:
    void addRangeRows();
    void addTraceRows();
    void addOriginRows();
    void addInputRows();
    void addSampleRows();
    QString shownLevelUnit() const;
};

} // namespace fftx
