#pragma once

#include <fftexplorer/Transform.h>

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif

#include <span>

namespace fftx {

/// The buffers of one array. Only planar complex data has an imaginary one.
struct DeviceArray {
    cl_mem values = nullptr;
    cl_mem imaginary = nullptr;
};

/// A transform on the caller's own in-order queue and buffers.
class QueueTransform {
public:
    /// Plans and compiles, which can take seconds. The layouts count elements of each side's type, and may have any
    /// offset and strides. Of the options, `device` and `memoryLimitBytes` are not used, and the back end must be
    /// one that uses OpenCL. Auto times its candidates on this queue, with packed arrays of the same shape.
    QueueTransform(cl_command_queue queue, const TransformSpec& spec, const Layout& input, const Layout& output,
                   const TransformOptions& options = {});
    QueueTransform(QueueTransform&&) noexcept;
    QueueTransform& operator=(QueueTransform&&) noexcept;
    ~QueueTransform();

    /// Returns without waiting. The event, which the caller releases, completes with the whole transform.
    /// In place, pass the same array twice. Out of place, the input and the output's neighbours are untouched.
    [[nodiscard]] cl_event enqueue(DeviceArray input, DeviceArray output, std::span<const cl_event> waitFor = {});

    Route route() const;
    /// As Transform::tuning().
    std::string tuning() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace fftx
