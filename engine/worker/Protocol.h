#pragma once

#include "compute/Compute.h"
#include "core/Layouts.h"
#include "core/Memory.h"
#include "jobs/FilterJob.h"
#include "pipeline/Pipeline.h"
#include "settings/SettingFields.h"
#include "worker/SharedArray.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

#include <sstream>

// What crosses between the program and its worker. Both are the same executable, so nothing here has a version.
namespace fftx {

/// A request is a Call, a WireJob, a Stage, a FrameRequest and a WireFilter; each call uses those that it needs.
enum class Call { Inventory, Describe, Run, Fetch, Frame, Check, Time, TimeFftw, Tune, KernelSource, Filter };
/// Any number of Progress (activity, fraction) and LoadingDrivers (whether it is) messages, then Value or Failure
/// (code, problem, advice).
enum class Reply { Progress, LoadingDrivers, Value, Failure };

/// A small array travels in its message, and a large one in shared memory if there is any.
struct WireArray {
    DType dtype = DType::Float32;
    Layout layout;
    std::string bytes;
    std::string sharedPath;
};

/// `keep` must hold the shared memory until the other side has answered or asked again.
inline WireArray toWire(const Array& array, std::vector<SharedBytes>& keep) {
    if (array.isNull())
        return {};
    const Array compact = isDense(array.layout()) ? array : array.copy(array.dtype(), nearestOrder(array.layout()));
    const Storage storage = receivedStorage(compact);
    WireArray wire{storage.dtype, storage.layout, {}, {}};
    const Index bytes = bufferBytes(storage);
    if (bytes > 1 << 16) {
        if (std::optional<SharedBytes> shared = SharedBytes::copyOf(firstByte(compact), bytes)) {
            wire.sharedPath = keep.emplace_back(std::move(*shared)).path();
            return wire;
        }
        constexpr double copiesOnTheWay = 6;
        requireHostMemory(copiesOnTheWay * static_cast<double>(bytes), "Passing the data without shared memory");
    }
    wire.bytes.assign(reinterpret_cast<const char*>(firstByte(compact)), bytes);
    return wire;
}

inline Array fromWire(WireArray wire) {
    if (!wire.sharedPath.empty())
        return mapSharedArray(wire.sharedPath, wire.dtype, wire.layout, bufferBytes({wire.dtype, wire.layout}));
    return wire.bytes.empty()
               ? Array()
               : Array(wire.dtype, wire.layout, wire.bytes.data()).copy(wire.dtype, nearestOrder(wire.layout));
}

struct WireJob {
    /// Unset if the worker has these values already.
    std::optional<WireArray> values;
    std::vector<Axis> axes;
    int channelAxis = -1;
    std::vector<std::string> warnings;
    SettingTexts settings;
    std::vector<double> userData;
    Probe probe;
};

struct WireFrame {
    Span x;
    Span y;
    WireArray values;
    WireArray companion;
};

struct WireFilter {
    SettingTexts settings;
    WireArray operand;
    FilterQuery query;
};

struct WireFilterAnswer {
    FilterReport report;
    std::vector<WireFrame> frames;
    WireArray result;
};

// The structured binding makes a member that is added to a type, but not here, a compile error.
#define FFTX_SERIALIZE(Type, ...)                                                                                      \
    template <class Archive>                                                                                           \
    void serialize(Archive& archive, Type& value) { /* NOLINT(bugprone-macro-parentheses) */                           \
        auto& [__VA_ARGS__] = value;                                                                                   \
        archive(__VA_ARGS__);                                                                                          \
    }
FFTX_SERIALIZE(Layout, a, b, c)
FFTX_SERIALIZE(Axis, a, b, c, d, e, f, g)
FFTX_SERIALIZE(Probe, a, b, c)
FFTX_SERIALIZE(Span, a, b)
FFTX_SERIALIZE(ShownAxis, a, b, c, d)
FFTX_SERIALIZE(Section, a, b, c, d)
FFTX_SERIALIZE(FrameRequest, a, b, c, d, e, f, g)
FFTX_SERIALIZE(WireArray, a, b, c, d)
FFTX_SERIALIZE(WireJob, a, b, c, d, e, f, g)
FFTX_SERIALIZE(WireFrame, a, b, c, d)
FFTX_SERIALIZE(DeviceInfo, a, b, c, d, e, f, g, h, i, j, k, l, m)
FFTX_SERIALIZE(BackendInfo, a, b, c)
FFTX_SERIALIZE(Inventory, a, b, c, d, e)
FFTX_SERIALIZE(RouteReport, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
FFTX_SERIALIZE(Duration, a, b, c)
FFTX_SERIALIZE(TimingReport, a, b, c, d, e, f)
FFTX_SERIALIZE(FftwTimingReport, a, b, c)
FFTX_SERIALIZE(ErrorReport, a, b, c, d, e, f, g)
FFTX_SERIALIZE(FilterView, a, b)
FFTX_SERIALIZE(FilterQuery, a, b, c, d)
FFTX_SERIALIZE(KeptShare, a, b, c, d)
FFTX_SERIALIZE(MethodTime, a, b, c, d)
FFTX_SERIALIZE(FilterReport, a, b, c, d, e, f, g, h, i, j)
FFTX_SERIALIZE(WireFilter, a, b, c)
FFTX_SERIALIZE(WireFilterAnswer, a, b, c)
#undef FFTX_SERIALIZE

template <class... Values>
std::string encode(const Values&... values) {
    std::ostringstream bytes;
    cereal::BinaryOutputArchive{bytes}(values...);
    return bytes.str();
}

class Decoder {
public:
    explicit Decoder(std::string message) : m_bytes(std::move(message)), m_archive(m_bytes) {}

    template <class Value>
    Value next() {
        Value value{};
        m_archive(value);
        return value;
    }

private:
    std::istringstream m_bytes;
    cereal::BinaryInputArchive m_archive;
};

} // namespace fftx
