#pragma once

#include "controls/SettingsForm.h"

namespace fftx {

/// Which part of a file to use: variable, channel and excerpt, and what to do about gaps. Each row appears only for
/// files that offer the choice.
class FileControls : public SettingsForm {
    Q_OBJECT

public:
    explicit FileControls(Workspace& workspace);

private:
    std::vector<Choice> variableChoices() const;
    std::vector<Choice> iqChoices() const;
    std::vector<Choice> timeAxisChoices() const;
    std::vector<Choice> channelChoices() const;
    std::vector<Choice> gapChoices() const;
    void addExcerptRows();
};

} // namespace fftx
