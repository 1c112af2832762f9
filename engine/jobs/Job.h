#pragma once

#include "core/Dataset.h"
#include "plan/Probe.h"
#include "settings/JobSettings.h"

namespace fftx {

/// Data, and what to do with it. Cheap to copy.
struct Job {
    Dataset data;
    PrepareSettings prepare;
    TransformSettings transform;
    DeviceSettings device;
    /// `user[]` for custom device code.
    std::vector<double> userData;
    Probe probe;
};

/// Whether it runs on another host, from which arrays come only on request.
inline bool isRemote(const Job& job) {
    return !job.device.remote.empty();
}

/// A job with every default settled.
struct ResolvedJob {
    /// Normalised; its shape includes any padding.
    TransformSpec spec;
    /// The sliced data, before preparation. Unread if the data is a Source.
    Array source;
    Order order = Order::C;
    Order outputOrder = Order::C;
    /// The calibration of the prepared input and of the output.
    std::vector<Axis> inputAxes;
    std::vector<Axis> outputAxes;
    /// For each array axis, the total of roll and ifftshift, in [0, length).
    Shape roll;
    /// The axis that counts segments, or -1. The transformed axis follows it.
    int segmentAxis = -1;
    std::vector<std::string> warnings;
};

/// The calibration of an array of this shape once it is sliced.
std::vector<Axis> slicedAxes(std::vector<Axis> axes, const Shape& shape, const std::vector<Slice>& slices);

/// The axes to transform: those that are named, or else all but the channels'. Calibrated data also leaves out
/// axes of length 1, and a signal in channels by trials all but its time: they have no frequencies.
std::vector<int> axesToTransform(const Dataset& data, const std::vector<int>& named);

/// Checks the settings against the data. It reads no values, so any thread may call it.
/// Throws ErrorCode::Usage, or ErrorCode::TooLarge for a job that cannot fit in the computer's memory. Of a Source,
/// only one segment must fit.
ResolvedJob resolveJob(const Job& job, bool deviceHasDouble = true);

/// The output with fftshift applied over the transformed axes, a halved one excepted.
Array shiftedOutput(const Array& output, const TransformSpec& spec);

} // namespace fftx
