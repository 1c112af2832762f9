#pragma once

#include "controls/SettingsForm.h"

namespace fftx {

/// One component of a generated signal: a live slider for each parameter, and its formula or its drawing tools.
class ComponentControls : public SettingsForm {
    Q_OBJECT

public:
    /// It fits the component's generator and parameters as they are now; when those change, make another.
    ComponentControls(Workspace& workspace, std::size_t index);

    void showValues();

private:
    void addHeading(const std::string& title);
    void addComplexSwitch();
    void addFormulaRow();
    void addDrawingRows(bool hasBrush);
    /// Does nothing if the component has gone, as when a field loses the focus to an undo.
    void editText(const QString& label, const std::string& text);

    std::size_t m_index;
    std::string m_generator;
    std::map<std::string, NumberSlider*> m_sliders;
    QLineEdit* m_formula = nullptr;
};

} // namespace fftx
