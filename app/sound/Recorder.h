#pragma once

#include <QByteArray>

// Both return the program's exit status. live/SoundHelper.h says what they write.
namespace fftx {

int printAudioInputs();
int recordAudioInput(const QByteArray& id);

} // namespace fftx
