#pragma once

#include "controls/SettingsForm.h"

namespace fftx {

/// The kind of transform, its precision and its norm.
class TransformPanel : public SettingsForm {
    Q_OBJECT

public:
    explicit TransformPanel(Workspace& workspace);

private:
    std::vector<Choice> typeChoices() const;
    std::vector<Choice> precisionChoices() const;
};

} // namespace fftx
