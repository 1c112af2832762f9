#pragma once

#include "controls/SettingsForm.h"

namespace fftx {

/// The shape of generated data, and a live slider for each of the generator's parameters.
class GeneratorControls : public SettingsForm {
    Q_OBJECT

public:
    explicit GeneratorControls(Workspace& workspace);

private:
    std::vector<ParameterInfo> parameters() const;
    void showParameters();

    std::vector<std::pair<std::string, NumberSlider*>> m_sliders;
};

} // namespace fftx
