#include "panels/LiveBar.h"

#include "analysis/Units.h"
#include "core/Backends.h"
#include "theme/Theme.h"

#include <QHBoxLayout>
#include <QMenu>
#include <QPainter>
#include <QToolButton>

namespace fftx {

QMenu* makeLiveMenu(Workspace& workspace, QWidget* parent) {
    auto* menu = new QMenu(LiveBar::tr("L&ive"), parent);
    menu->setObjectName("live-menu");
    auto* lane = new Lane;
    lane->setParent(menu);
    const auto fill = [menu, &live = workspace.live()](const std::vector<AudioInputInfo>& inputs, const QString& none) {
        menu->clear();
        if (live.hasOpenPipe())
            menu->addAction(LiveBar::tr("The pipe"), &live, &LiveSession::showPipe)->setObjectName("live-pipe");
        for (const AudioInputInfo& input : inputs)
            menu->addAction(withoutMnemonic(toQt(input.name)), &live, [&live, input] { live.listen(input); })
                ->setObjectName("live-audio");
        if (inputs.empty())
            menu->addAction(none)->setEnabled(false);
    };
    QObject::connect(menu, &QMenu::aboutToShow, menu, [fill, lane, &workspace] {
        fill({}, LiveBar::tr("Looking for audio inputs…"));
        if (lane->isBusy())
            return;
        const auto found = std::make_shared<std::vector<AudioInputInfo>>();
        lane->start([found](const Lane::Context& context) { *found = listAudioInputs(context.progress); },
                    [fill, found, &workspace](const std::optional<Error>& failure) {
                        fill(*found, LiveBar::tr("No audio input is connected"));
                        if (failure)
                            workspace.report(*failure);
                    });
    });
    return menu;
}

LiveBar::LiveBar(LiveSession& live, QAction* freeze) : m_live(live), m_freeze(freeze) {
    setObjectName("live-bar");
    setAccessibleName(tr("Live input"));
    m_lamp->setObjectName("live-lamp");
    m_lamp->setEmphasis(1, true);
    m_name->setObjectName("live-name");
    m_dropped->setObjectName("live-dropped");
    m_dropped->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_dropped->setToolTip(plainTip(tr("The share of the input that came faster than it could be transformed. Less "
                                      "overlap, no peaks or a faster device help. A frozen signal has no gaps.")));
    m_averaging->setObjectName("live-averaging");
    describeControl(m_averaging, tr("Averaging"), tr("The running spectrum is the mean power over this long."));
    m_averaging->setMinimumContentsLength(12);
    m_averaging->setChoices({{tr("No averaging"), "0"},
                             {tr("Mean of ¼ s"), "0.25"},
                             {tr("Mean of 1 s"), "1"},
                             {tr("Mean of 3 s"), "3"},
                             {tr("Mean of 10 s"), "10"},
                             {tr("Mean of all"), "1e99"}},
                            QString::number(live.averaging()).toStdString());
    connect(m_averaging, &ChoiceBox::chosen, this,
            [this](const std::string& value) { m_live.setAveraging(toQt(value).toDouble()); });

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 3, 8, 3);
    row->addWidget(m_lamp, 2);
    row->addWidget(m_name, 11);
    row->addWidget(m_dropped, 4);
    row->addWidget(m_averaging);
    const auto addButton = [&](const char* name, const QString& text, const QString& tip, void (LiveSession::*act)()) {
        auto* button = new QToolButton;
        button->setObjectName(name);
        button->setText(text);
        describeControl(button, text, tip);
        if (act)
            connect(button, &QToolButton::clicked, &live, act);
        row->addWidget(button);
        return button;
    };
    m_reset = addButton("live-reset", tr("Reset max"),
                        tr("Start the held maximum, the mean and the dropped share again."), &LiveSession::restart);
    addButton("live-freeze", {}, {}, nullptr)->setDefaultAction(freeze);
    m_start = addButton("live-start", tr("Start"), tr("Turn this audio input on again."), &LiveSession::resume);
    m_stop = addButton("live-stop", tr("Stop"), tr("Turn the microphone off, or close the pipe. What was seen stays."),
                       &LiveSession::stop);
    connect(&live, &LiveSession::changed, this, &LiveBar::showSession);
    showSession();
}

QString LiveBar::details() const {
    const LiveState& state = m_live.state();
    QStringList parts{m_live.input() ? toQt(m_live.input()->name()) : tr("No input: choose one under Live")};
    if (m_live.isFrozen())
        return parts.front() + tr(": ordinary data now, kept as a file");
    if (!state.capture || (m_live.isOn() && m_live.isStalled()))
        return parts.front() + (m_live.isOn() ? tr(": waiting for samples…") : "");
    if (const double rate = state.capture->format.rate(); rate > 0)
        parts.append(toQt(formatQuantity(rate, "Hz")));
    if (state.route)
        parts.append(
            tr("%1 on %2").arg(toQt(std::string(displayName(state.route->backend))), toQt(state.route->device)));
    else
        parts.append(state.settings.device.backend == Backend::Fftw || !m_live.isOn() ? "FFTW"
                                                                                      : tr("FFTW standing in"));
    return parts.join("  ·  ");
}

void LiveBar::showSession() {
    const bool isShown = m_live.isShown();
    const bool isRunning = isShown && m_live.isOn();
    m_freeze->setText(!isShown && m_live.input() ? tr("Resume") : tr("Freeze"));
    m_freeze->setEnabled(isShown ? m_live.canFreeze() : m_live.canResume());
    m_start->setVisible(isShown && m_live.canResume());
    setVisible(isShown || m_live.isFrozen());
    if (isRunning)
        m_lamp->setText(m_live.isStalled() ? tr("Waiting") : tr("● Live"));
    else
        m_lamp->setText(isShown ? tr("Stopped") : tr("Frozen"));
    m_lamp->setTone(!isRunning ? Tone::Muted : m_live.isStalled() ? Tone::Warning : Tone::Good);
    m_name->setText(details());

    const double percent = 100 * m_live.state().counts.droppedShare();
    const QString share = percent < 1 ? "<1" : QString::number(std::min(std::round(percent), 99.0));
    m_dropped->setText(!isShown || !m_live.state().capture ? QString()
                       : percent == 0                      ? tr("none dropped")
                       : m_live.state().hasFrames          ? tr("dropped %1% of frames").arg(share)
                                                           : tr("dropped %1%").arg(share));
    m_dropped->setTone(percent == 0 ? Tone::Muted : Tone::Warning);
    m_averaging->setVisible(isRunning && !m_live.state().hasFrames);
    m_reset->setVisible(isRunning && !m_live.state().hasFrames);
    m_stop->setVisible(m_live.isOn() && m_live.input()->kind() != LiveKind::GrowingFile);
}

void LiveBar::paintEvent(QPaintEvent*) {
    QColor colour = currentTheme().accent;
    colour.setAlphaF(0.08F);
    QPainter(this).fillRect(rect(), colour);
}

} // namespace fftx
