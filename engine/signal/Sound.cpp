#include "signal/Sound.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fftx {
namespace {

void setSoundLevel(std::vector<double>& values, bool isRecording) {
    std::ranges::replace_if(
        values, [](double value) { return !std::isfinite(value); }, 0.0);
    const double mean = isRecording ? 0 : std::reduce(values.begin(), values.end()) / double(values.size());
    double peak = 0;
    for (double& value : values)
        peak = std::max(peak, std::abs(value -= mean));
    // The round-off of a constant is not worth hearing.
    const double gain = isRecording ? 1 / std::max(peak, 1.0) : peak > 1e-9 * std::abs(mean) ? 0.4 / peak : 0;
    for (double& value : values)
        value *= gain;
}

} // namespace

Sound soundOf(const Dataset& data, int axis) {
    const Axis& time = data.axes.at(axis);
    const double rate = time.unit == "s" ? 1 / std::abs(time.step) : 0;
    Sound sound{.hasOwnRate = rate >= 1000 && rate <= 192001};
    sound.rateHz = sound.hasOwnRate ? int(std::lround(rate)) : rate > 1000 ? 48000 : 8000;

    const Layout& all = data.values.layout();
    const bool isStereo = data.channelAxis >= 0 && data.channelAxis != axis && all.shape[data.channelAxis] == 2;
    sound.channels = isStereo ? 2 : 1;
    const Index length = std::min(all.shape[axis], Index{longestSoundSeconds} * sound.rateHz);
    const Layout played{
        {length, sound.channels}, {all.strides[axis], isStereo ? all.strides[data.channelAxis] : 1}, all.offset};
    std::vector<double> values(length * sound.channels);
    data.values.viewed(played).copyTo(Array::wrap(values.data(), played.shape));
    setSoundLevel(values, data.unit == "FS");

    const Index frames = 2 * length < sound.rateHz ? Index{sound.rateHz} * 3 / 2 : length;
    const double fadeFrames = 0.005 * sound.rateHz;
    sound.samples.reserve(frames * sound.channels);
    for (Index frame = 0; frame < frames; ++frame) {
        const double fade = std::min(1.0, double(std::min(frame, frames - 1 - frame)) / fadeFrames);
        for (int channel = 0; channel < sound.channels; ++channel)
            sound.samples.push_back(float(fade * values[frame % length * sound.channels + channel]));
    }
    return sound;
}

} // namespace fftx
