#include "panels/SoundButton.h"

#include <QCoreApplication>

namespace fftx {

SoundButton::SoundButton(Workspace& workspace, const QString& text, std::function<SoundMaker()> prepare)
    : QPushButton(text), m_workspace(workspace), m_prepare(std::move(prepare)) {
    setCheckable(true);
    m_player.setProgram(QCoreApplication::applicationDirPath() + "/fft-explorer-sound");
    m_player.setStandardErrorFile(QProcess::nullDevice());
    connect(this, &QPushButton::clicked, this, [this](bool isOn) { isOn ? start() : m_player.kill(); });
    connect(&m_player, &QProcess::finished, this, [this] {
        setChecked(m_lane.isBusy() && isChecked());
        if (const QByteArray problem = m_player.readAllStandardOutput().trimmed(); !problem.isEmpty())
            m_workspace.report(Error(ErrorCode::Unsupported, problem.toStdString()));
    });
    connect(&m_player, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error != QProcess::FailedToStart)
            return;
        setChecked(false);
        m_workspace.report(Error(ErrorCode::Unsupported, "The sound player did not start.",
                                 "Check that fft-explorer-sound lies beside the program."));
    });
}

SoundButton::~SoundButton() {
    m_player.disconnect(this);
    m_player.close();
}

void SoundButton::start() {
    const auto sound = std::make_shared<Sound>();
    const auto finish = [this, sound](const std::optional<Error>& failure) {
        if (failure) {
            setChecked(false);
            m_workspace.report(*failure);
        } else if (isChecked() && m_player.state() == QProcess::NotRunning) {
            play(*sound);
        }
    };
    setChecked(m_workspace.attempt(
        [&] { m_lane.start([sound, make = m_prepare()](const Lane::Context&) { *sound = make(); }, finish); }));
}

void SoundButton::play(const Sound& sound) {
    m_player.setArguments({QString::number(sound.rateHz), QString::number(sound.channels)});
    m_player.start();
    if (m_player.state() == QProcess::NotRunning)
        return;
    m_player.write(reinterpret_cast<const char*>(sound.samples.data()),
                   std::ssize(sound.samples) * qint64{sizeof(float)});
    m_player.closeWriteChannel();
    m_workspace.notices().announce(
        (sound.hasOwnRate ? tr("Playing at %1 samples a second")
                          : tr("Playing at %1 samples a second, as the data has no rate that can be heard"))
            .arg(sound.rateHz));
}

} // namespace fftx
