#pragma once

#include "canvas/PlotGrid.h"
#include "controls/SettingsForm.h"

namespace fftx {

/// Ways to show what a spectrum means: rebuilding the input term by term, listening to it, and animating it.
class PlayPanel : public SettingsForm {
    Q_OBJECT

public:
    PlayPanel(Workspace& workspace, PlotGrid& grid);

private:
    void addTermsRow();
    void addSoundRow();
};

} // namespace fftx
