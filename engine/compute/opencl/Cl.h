#pragma once

// Statuses are checked by checkCl(), so that callers see only the engine's one exception type.
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <fftexplorer/Device.h>

#include <string_view>

namespace fftx {

/// Throws unless `status` is success. `action` completes "... failed": "Allocating device memory".
void checkCl(cl_int status, std::string_view action);

/// Constructs a CLHPP object whose last argument receives the status.
template <class Object, class... Arguments>
Object createCl(std::string_view action, Arguments&&... arguments) {
    cl_int status = CL_SUCCESS;
    Object object(std::forward<Arguments>(arguments)..., &status);
    checkCl(status, action);
    return object;
}

/// The most that one work group may have.
struct GroupLimits {
    /// A power of two.
    Index items = 0;
    Index localBytes = 0;

    /// Drivers keep a few bytes for themselves.
    static constexpr Index reservedBytes = 64;

    bool holds(Index bytes) const { return bytes + reservedBytes <= localBytes; }
    bool operator==(const GroupLimits&) const = default;
};

/// In the order of DeviceInfo::index.
const std::vector<cl::Device>& clDevices();
/// A sentence or two for each driver that loads but offers no device.
std::string emptyDriversNotice();
DeviceInfo describeDevice(const cl::Device& device);

} // namespace fftx
