#pragma once

#include "signal/SignalSpec.h"

namespace fftx {

enum class PadMode { None, PowerOfTwo, Fast, Lengths };

struct Padding {
    PadMode mode = PadMode::None;
    /// For PadMode::Lengths, in the order of the transformed axes.
    Shape lengths;

    bool operator==(const Padding&) const = default;
};

/// What happens to the data before the transform, in this order.
struct PrepareSettings {
    std::vector<Slice> slice;
    /// Cuts the one transformed axis into segments of this many samples, which become a new batch axis before it.
    /// Zero transforms it whole.
    Index segment = 0;
    /// The samples that neighbouring segments share; unset is half a segment.
    std::optional<Index> overlap;
    Detrend detrend = Detrend::None;
    WindowSpec window;
    /// numpy.roll: one shift for all the transformed axes, or one for each, in their order.
    Shape roll;
    /// numpy.fft.ifftshift over the transformed axes, a halved one excepted.
    bool unshift = false;
    Padding pad;

    bool operator==(const PrepareSettings&) const = default;
};

/// The transform as the user chose it. What is unset follows the data.
struct TransformSettings {
    std::optional<Kind> kind;
    bool inverse = false;
    /// The real length of c2r.
    std::optional<Index> length;
    std::vector<int> axes;
    std::optional<Precision> precision;
    Norm norm = Norm::Backward;
    std::optional<Order> order;
    std::optional<Order> outputOrder;
    Placement placement = Placement::OutOfPlace;
    ComplexFormat complexFormat = ComplexFormat::Interleaved;
    /// Custom device code; see DeviceCode.
    std::string pre;
    std::string post;
    bool separateKernels = false;

    bool hasCustomCode() const { return !pre.empty() || !post.empty(); }
    bool operator==(const TransformSettings&) const = default;
};

struct DeviceSettings {
    /// As for chooseDevice().
    std::string device;
    /// Unset is clFFT, or FFTW with a warning where there is no OpenCL device.
    std::optional<Backend> backend;
    Twiddles twiddles = Twiddles::Table;
    /// Zero is most of the device's memory.
    Index memoryLimitMiB = 0;
    /// The host that has the device, as ssh names it; empty for this computer. Only a WorkerPipeline heeds it.
    std::string remote;
    /// The program's path there; empty finds it on that host's PATH.
    std::string remoteProgram;
    /// What Backend::Auto is to choose, without timing anything: a RouteReport::tuningId.
    std::string tuning;

    /// The defaults of the same host.
    DeviceSettings hostOnly() const { return {.remote = remote, .remoteProgram = remote.empty() ? "" : remoteProgram}; }
    bool operator==(const DeviceSettings&) const = default;
};

} // namespace fftx
