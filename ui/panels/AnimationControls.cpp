#include "panels/AnimationControls.h"

#include "core/Text.h"
#include "documents/GeneratorUnits.h"
#include "export/FigureExport.h"
#include "export/VideoFile.h"

#include <QHBoxLayout>
#include <QPushButton>

namespace fftx {
namespace {

double numberIn(const QLineEdit& field) {
    return parseNumber(field.text().replace(',', '.').toStdString());
}

} // namespace

AnimationControls::AnimationControls(Workspace& workspace, PlotGrid& grid) : SettingsForm(workspace), m_grid(grid) {
    m_choice = new ChoiceBox;
    m_choice->setObjectName("animate");
    describeControl(m_choice, tr("Parameter to animate"), tr("The parameter that Play sweeps to and fro."));
    addRow(tr("Animate"), m_choice);
    m_from = addNumber("animate-from", tr("From"), tr("The value at the start of the sweep."));
    m_to = addNumber("animate-to", tr("To"), tr("The value at the end of the sweep."));
    m_seconds =
        addNumber("animate-seconds", tr("Duration"),
                  tr("The length of one sweep. Saving makes %1 frames for each second.").arg(videoFramesPerSecond));
    m_seconds->setText("4");
    m_seconds->setUnit(tr("s"));

    m_play = new QPushButton(tr("Play"));
    m_play->setObjectName("animate-play");
    m_play->setCheckable(true);
    auto* save = new QPushButton(tr("Save Frames…"));
    save->setObjectName("animate-save");
    m_play->setToolTip(plainTip(tr("Sweep the parameter from one value to the other, over and over.")));
    save->setToolTip(plainTip(tr("Save one sweep as a GIF, an MP4 or numbered pictures.")));
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_play);
    buttons->addWidget(save);
    addRow(buttons);

    m_tick.setInterval(16);
    connect(&m_tick, &QTimer::timeout, this, &AnimationControls::step);
    connect(m_choice, &ChoiceBox::chosen, this, &AnimationControls::choose);
    connect(&workspace, &Workspace::leavingWork, this, [this] { setPlaying(false); });
    connect(m_play, &QPushButton::clicked, this, &AnimationControls::setPlaying);
    connect(save, &QPushButton::clicked, this, [this] {
        setPlaying(false);
        this->workspace().attemptWithArrays(
            [this] { askToSaveAnimation(this->workspace(), m_grid, window(), animation()); });
    });
    connect(&workspace.store(), &SettingsStore::changed, this, [this](const Settings& before) {
        const SourceSettings& source = settings().source;
        if (source.path != before.source.path || source.generator.name != before.source.generator.name) {
            setPlaying(false);
            m_key.clear();
        }
        showParameters();
    });
    onRefresh([this] { showParameters(); });
}

QuantityField* AnimationControls::addNumber(const char* name, const QString& label, const QString& tip) {
    auto* field = new QuantityField;
    field->setObjectName(name);
    describeControl(field, label, tip);
    addRow(label, field);
    connect(field, &QLineEdit::editingFinished, this, [this] { setPlaying(m_tick.isActive()); });
    return field;
}

void AnimationControls::showParameters() {
    try {
        m_parameters = animatedParameters(settings(), draft().job ? draft().job->data.shape() : Shape());
    } catch (const Error&) {
        return; // The runner meets the same error, and reports it.
    }
    if (std::ranges::count(m_parameters, m_key, &ParameterInfo::name) == 0) {
        setPlaying(false);
        choose(m_parameters.front().name);
    } else if (!m_from->isModified() && !m_to->isModified() && !m_tick.isActive()) {
        choose(m_key); // Its range follows the data's shape.
    }
    std::vector<Choice> choices;
    choices.reserve(m_parameters.size());
    for (const ParameterInfo& parameter : m_parameters)
        choices.push_back({toQt(parameter.name), parameter.name, toQt(parameter.help)});
    m_choice->setChoices(choices, m_key);
}

void AnimationControls::choose(const std::string& key) {
    const auto parameter = std::ranges::find(m_parameters, key, &ParameterInfo::name);
    if (parameter == m_parameters.end())
        return;
    m_key = key;
    const ParameterUnit unit = unitOfParameter(settings(), key);
    const QString shownUnit = key == "roll" ? tr("samples") : key == "profile-angle" ? "°" : plainLine(unit.name);
    m_factor = unit.factor;
    m_from->setText(QString::number(parameter->minimum * m_factor));
    m_to->setText(QString::number(parameter->maximum * m_factor));
    for (QuantityField* field : {m_from, m_to})
        field->setUnit(shownUnit);
    setPlaying(m_tick.isActive());
}

double AnimationControls::seconds() const {
    const double length = numberIn(*m_seconds);
    if (length < 0.1 || length > 300)
        throw Error(ErrorCode::Usage, "A sweep takes 0.1 to 300 seconds.");
    return length;
}

Animation AnimationControls::animation() const {
    return {m_key, numberIn(*m_from) / m_factor, numberIn(*m_to) / m_factor,
            std::llround(seconds() * videoFramesPerSecond)};
}

void AnimationControls::setPlaying(bool isPlaying) {
    isPlaying = isPlaying && workspace().attempt([&] {
        m_playing = animation();
        m_playingSeconds = seconds();
    });
    m_play->setChecked(isPlaying);
    m_play->setText(isPlaying ? tr("Stop") : tr("Play"));
    if (isPlaying == m_tick.isActive())
        return;
    m_change = isPlaying ? beginMovingParameter(workspace(), m_grid) : MovingParameter();
    workspace().store().endAdjustment();
    m_clock.start();
    isPlaying ? m_tick.start() : m_tick.stop();
}

void AnimationControls::step() {
    // One frame at a time: more would only take the processor from the one that is being made.
    const RunState state = workspace().runner().state();
    if (state == RunState::Working)
        return;
    const double sweeps = static_cast<double>(m_clock.elapsed()) / 1000 / m_playingSeconds;
    const auto advance = [&](Settings& settings) {
        applyAnimation(settings, m_playing, std::abs(std::remainder(sweeps, 2)));
    };
    if (!workspace().attempt([&] { workspace().store().adjust(tr("Animate"), advance); }))
        setPlaying(false);
}

} // namespace fftx
