#pragma once

#include "backends/Launch.h"
#include "compute/opencl/ClCompute.h"

#include <string>
#include <vector>

namespace fftx {

/// While it lives, it sees every kernel and buffer copy that this thread puts on a device's queue, whichever library
/// does so, and moves it to a profiling queue of its own. The device's queue thus never pays for profiling. clFFT's
/// event covers only its last kernel and VkFFT gives none, so LaunchWatch.cpp defines two OpenCL functions, which pass
/// every call on to the next definition.
///
/// Nothing orders the two queues, so the device's must be idle meanwhile.
class LaunchWatch {
public:
    explicit LaunchWatch(const ClCompute& device);
    LaunchWatch(const LaunchWatch&) = delete;
    LaunchWatch& operator=(const LaunchWatch&) = delete;
    ~LaunchWatch();

    /// Names the launches that follow. The text must outlast the watch.
    void beginStep(const std::string& description, bool isHelper) { m_step = {&description, isHelper}; }
    /// Drops the launches so far, without waiting for them.
    void forget();
    Index seenCount() const { return m_seenCount; }
    /// Waits for them.
    std::vector<Launch> launches();

    // For the OpenCL functions, through which nothing may be thrown.
    bool watches(cl_command_queue queue) const { return queue == m_watched(); }
    cl_command_queue queue() const { return m_queue(); }
    /// A copy has no kernel.
    cl_int note(cl::Event event, cl::Kernel kernel, Shape globalSize, Shape localSize);

private:
    struct StepName {
        const std::string* description = nullptr;
        bool isHelper = false;
    };
    struct Pending {
        cl::Event event;
        cl::Kernel kernel;
        Shape globalSize;
        Shape localSize;
        StepName step;
    };

    cl_int collect();

    cl::CommandQueue m_watched;
    cl::CommandQueue m_queue;
    StepName m_step;
    std::vector<Pending> m_pending;
    LaunchList m_list;
    Index m_seenCount = 0;
};

} // namespace fftx
