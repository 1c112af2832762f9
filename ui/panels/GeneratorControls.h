#pragma once

#include "controls/SettingsForm.h"

namespace fftx {

class ComponentControls;

/// The shape of generated data, the controls of each of its components, and a button that adds one.
class GeneratorControls : public SettingsForm {
    Q_OBJECT

public:
    explicit GeneratorControls(Workspace& workspace);

private:
    QWidget* makeAddButton();
    void showComponents();

    QVBoxLayout* m_list;
    std::vector<ComponentControls*> m_components;
    /// The generators and parameters that those were made for.
    std::vector<std::string> m_outline;
    QWidget* m_addButton = nullptr;
};

} // namespace fftx
