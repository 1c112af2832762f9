#pragma once

#include <fftexplorer/Array.h>

#include <memory>
#include <string>
#include <vector>

namespace fftx {

/// The calibration of one array axis: element i lies at `origin + i * step`.
struct Axis {
    std::string name;
    double step = 1;
    double origin = 0;
    /// "s", "µm", "px", "year", ...; empty for plain samples.
    std::string unit;
    /// The frequency that bin 0 stands for after a transform: a radio's centre frequency.
    double centreFrequency = 0;
    /// One name per element of a channel axis.
    std::vector<std::string> labels;
    /// As the rows of a picture, element 0 is at the bottom: FITS, or a map whose latitude rises.
    bool runsUpward = false;

    bool operator==(const Axis&) const = default;
};

/// "s" and "Hz" swap, as do "µm" and "1/µm"; plain samples give "cycles/sample".
std::string reciprocalUnit(const std::string& unit);

/// What a transform of `length` points makes of an axis. Bin k then lies at `origin + k * step`, with k signed.
Axis reciprocalAxis(const Axis& axis, Index length);

struct Sampling;
class Source;

/// Values with their meaning. The values never change once a Dataset is shared.
struct Dataset {
    Array values;
    /// One per axis of `values`.
    std::vector<Axis> axes;
    /// The axis that holds channels and is not transformed by default, or -1.
    int channelAxis = -1;
    /// For titles: the file's name or the generator's.
    std::string name;
    /// The unit of the values: "V", or "FS" for audio.
    std::string unit;
    std::vector<std::string> warnings;
    /// One for each channel, where they differ in unit; `unit` is then empty.
    std::vector<std::string> channelUnits;
    /// Set where `values` stand for rows with gaps or uneven times.
    std::shared_ptr<const Sampling> sampling;
    /// Set in place of `values` for data that is read in ranges. Any thread may read it.
    std::shared_ptr<Source> source;

    /// These three serve both kinds.
    bool isNull() const { return values.isNull() && !source; }
    const Shape& shape() const;
    DType dtype() const;
    /// `values`, or an unread array that stands for `source`.
    Array view() const;
};

/// A Dataset of uncalibrated values.
Dataset plainDataset(Array values, std::string name = {});

} // namespace fftx
