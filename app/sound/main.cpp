// Plays the 32-bit float samples on its standard input, or lists and records audio inputs. It is a program of its own
// because the audio libraries take long to load, and block while they look for a device; the window should pay for
// neither.
#include "Recorder.h"
#include "live/SoundHelper.h"

#include <QAudioDevice>
#include <QAudioSink>
#include <QBuffer>
#include <QCoreApplication>
#include <QFile>
#include <QMediaDevices>
#include <QTimer>

#include <cstdio>

namespace {

/// The window shows the standard output, where the audio libraries do not write.
int failWith(const char* message) {
    std::puts(message);
    return 1;
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    if (QCoreApplication::arguments().value(1) == fftx::listInputsOption)
        return fftx::printAudioInputs();
    if (QCoreApplication::arguments().value(1) == fftx::recordOption)
        return fftx::recordAudioInput(QCoreApplication::arguments().value(2).toLatin1());

    QAudioFormat format;
    format.setSampleFormat(QAudioFormat::Float);
    format.setSampleRate(QCoreApplication::arguments().value(1).toInt());
    format.setChannelCount(QCoreApplication::arguments().value(2).toInt());
    QFile input;
    if (!format.isValid() || !input.open(stdin, QIODevice::ReadOnly))
        return failWith("Usage: fft-explorer-sound RATE CHANNELS < SAMPLES");
    QBuffer samples;
    samples.setData(input.readAll());
    samples.open(QIODevice::ReadOnly);

    const QAudioDevice device = QMediaDevices::defaultAudioOutput();
    if (device.isNull())
        return failWith("There is no audio device. Connect one, or start the sound server.");
    QAudioSink sink(device, format);
    sink.start(&samples);
    if (sink.error() != QAudio::NoError)
        return failWith("The audio device refused the sound. Try another rate or another default device.");
    // The sink goes idle once it has read everything, which is before it has all been heard.
    const auto milliseconds = static_cast<int>(format.durationForBytes(static_cast<qint32>(samples.size())) / 1000);
    QTimer::singleShot(milliseconds + 400, Qt::PreciseTimer, &application, &QCoreApplication::quit);
    return QCoreApplication::exec();
}
