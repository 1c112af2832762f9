#pragma once

#include <QDeadlineTimer>
#include <QFile>
#include <QProcess>
#include <QTemporaryDir>
#include <QThread>

#include <cmath>
#include <numbers>
#include <stdexcept>

namespace fftx {

/// A PulseAudio daemon of the test's own. Its one input, "Microphone", hears what is played into a null sink. While it
/// exists, the programs that the test starts use it and no other.
class SoundServer {
public:
    static constexpr int rateHz = 48000;

    SoundServer() {
        qputenv("PULSE_SERVER", "unix:" + m_folder.filePath("socket").toUtf8());
        qputenv("PULSE_COOKIE", m_folder.filePath("cookie").toUtf8());
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name :
             {"HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "PULSE_RUNTIME_PATH", "PULSE_STATE_PATH"})
            environment.insert(name, m_folder.path());
        for (const char* name : {"DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"})
            environment.insert(name, "disabled:");
        m_daemon.setProcessEnvironment(environment);
        m_daemon.start("pulseaudio",
                       {"-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm",
                        "--realtime=no", "--high-priority=no", "-L",
                        "module-native-protocol-unix auth-anonymous=1 socket=" + m_folder.filePath("socket"), "-L",
                        "module-null-sink sink_name=room format=float32le rate=" + QString::number(rateHz)});
        if (!m_daemon.waitForStarted())
            throw std::runtime_error("pulseaudio is missing: see scripts/test-packages.txt.");
        for (const QDeadlineTimer limit(60'000); !control({"info"}) && !limit.hasExpired();)
            QThread::msleep(20);
        plugIn();
    }

    ~SoundServer() {
        m_player.close();
        m_daemon.close();
        qunsetenv("PULSE_SERVER");
        qunsetenv("PULSE_COOKIE");
    }

    /// Qt lists no monitor of a sink, so a source is laid over it.
    void plugIn() {
        if (!control({"load-module", "module-remap-source", "master=room.monitor", "source_name=microphone",
                      "source_properties=device.description=Microphone"}))
            throw std::runtime_error("The test's sound server does not answer.");
    }
    void unplug() { control({"unload-module", "module-remap-source"}); }
    void crash() { m_daemon.close(); }

    /// For two minutes, on the left channel alone. The frequency is a whole number.
    void play(int frequencyHz, double amplitude) {
        std::vector<float> second(std::size_t{2} * rateHz);
        for (std::size_t n = 0; n < rateHz; ++n)
            second[2 * n] = float(amplitude * std::sin(2 * std::numbers::pi * frequencyHz * double(n) / rateHz));
        QFile tone(m_folder.filePath("tone"));
        tone.open(QIODevice::WriteOnly);
        for (int i = 0; i < 120; ++i)
            tone.write(reinterpret_cast<const char*>(second.data()), std::ssize(second) * qint64(sizeof(float)));
        tone.close();
        m_player.start("pacat", {"--raw", "--format=float32le", "--channels=2", "--rate=" + QString::number(rateHz),
                                 "--device=room", "--latency-msec=200", tone.fileName()});
    }

private:
    static bool control(const QStringList& arguments) {
        QProcess pactl;
        pactl.start("pactl", arguments);
        return pactl.waitForFinished() && pactl.exitCode() == 0;
    }

    QTemporaryDir m_folder;
    QProcess m_daemon;
    QProcess m_player;
};

} // namespace fftx
