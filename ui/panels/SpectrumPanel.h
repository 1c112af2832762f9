#pragma once

#include "controls/SettingsForm.h"

namespace fftx {

/// What makes a spectrum readable: the window function, the trend, what a level means, and averaging.
class SpectrumPanel : public SettingsForm {
    Q_OBJECT

public:
    explicit SpectrumPanel(Workspace& workspace);

private:
    void addPresetRow();
    void addWindowRows();
    void addDetrendRow();
    void addScaleRows();
    void addUnitRows();
    void addSegmentRows();
};

/// All of the file's, whichever are read; none for a colour image.
std::vector<std::string> channelNamesOf(const Draft& draft);

/// A scale that relates two channels also gets an unwrapped phase, and the segments and the window function without
/// which it means little.
void chooseScale(Settings& settings, const Workspace& workspace, std::optional<Scale> scale);

} // namespace fftx
