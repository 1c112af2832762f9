#pragma once

#include "canvas/PlotGrid.h"
#include "controls/QuantityField.h"
#include "controls/SettingsForm.h"
#include "settings/Animation.h"
#include "state/MovingParameter.h"

#include <QElapsedTimer>
#include <QTimer>

class QPushButton;

namespace fftx {

/// Sweeps one parameter to and fro on screen, or saves the sweep as numbered figures.
class AnimationControls : public SettingsForm {
    Q_OBJECT

public:
    AnimationControls(Workspace& workspace, PlotGrid& grid);

private:
    QuantityField* addNumber(const char* name, const QString& label, const QString& tip);
    void showParameters();
    void choose(const std::string& key);
    /// Both throw ErrorCode::Usage if a field does not hold a suitable number.
    double seconds() const;
    Animation animation() const;
    void setPlaying(bool isPlaying);
    void step();

    PlotGrid& m_grid;
    std::vector<ParameterInfo> m_parameters;
    std::string m_key;
    /// What a parameter of 1 is in the unit of the fields.
    double m_factor = 1;
    ChoiceBox* m_choice = nullptr;
    QuantityField* m_from = nullptr;
    QuantityField* m_to = nullptr;
    QuantityField* m_seconds = nullptr;
    QPushButton* m_play = nullptr;

    QTimer m_tick;
    QElapsedTimer m_clock;
    /// What is playing, taken from the fields when it started.
    Animation m_playing;
    double m_playingSeconds = 1;
    MovingParameter m_change;
};

} // namespace fftx
