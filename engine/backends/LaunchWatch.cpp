#include "backends/LaunchWatch.h"

#include "backends/ClWrappers.h"
#include "core/Text.h"

#include <utility>

namespace fftx {
namespace {

thread_local LaunchWatch* currentLaunchWatch = nullptr;

/// By the names that clFFT gives: transpose_gcn, swap_nonsquare, copy_c2h and the like.
LaunchRole roleOfKernel(const std::string& name) {
    const std::string lower = lowercase(name);
    if (lower.starts_with("transpose") || lower.starts_with("swap"))
        return LaunchRole::Transpose;
    return lower.starts_with("copy") ? LaunchRole::Copy : LaunchRole::Transform;
}

} // namespace

LaunchWatch::LaunchWatch(const ClCompute& device)
    : m_watched(device.queue()),
      m_queue(createCl<cl::CommandQueue>("Creating a profiling queue", device.context(), device.device(),
                                         cl_command_queue_properties{CL_QUEUE_PROFILING_ENABLE})) {
    currentLaunchWatch = this;
}

LaunchWatch::~LaunchWatch() {
    currentLaunchWatch = nullptr;
    m_queue.finish();
}

void LaunchWatch::forget() {
    m_pending.clear();
    m_list = {};
    m_seenCount = 0;
}

std::vector<Launch> LaunchWatch::launches() {
    checkCl(collect(), "Timing the kernels");
    return m_list.rows();
}

cl_int LaunchWatch::note(cl::Event event, cl::Kernel kernel, Shape globalSize, Shape localSize) {
    constexpr std::size_t mostLiveEvents = 1024;
    ++m_seenCount;
    m_pending.push_back({std::move(event), std::move(kernel), std::move(globalSize), std::move(localSize), m_step});
    return m_pending.size() < mostLiveEvents ? CL_SUCCESS : collect();
}

cl_int LaunchWatch::collect() {
    if (const cl_int status = m_queue.finish(); status != CL_SUCCESS)
        return status;
    for (Pending& pending : std::exchange(m_pending, {})) {
        cl_ulong start = 0;
        cl_ulong end = 0;
        for (const cl_int status : {pending.event.getProfilingInfo(CL_PROFILING_COMMAND_START, &start),
                                    pending.event.getProfilingInfo(CL_PROFILING_COMMAND_END, &end)}) {
            if (status != CL_SUCCESS)
                return status;
        }
        const bool isCopy = pending.kernel() == nullptr;
        const std::string name = isCopy ? "buffer copy" : pending.kernel.getInfo<CL_KERNEL_FUNCTION_NAME>();
        m_list.add({.name = name,
                    .role = isCopy                  ? LaunchRole::Copy
                            : pending.step.isHelper ? LaunchRole::Helper
                                                    : roleOfKernel(name),
                    .step = pending.step.description != nullptr ? *pending.step.description : "",
                    .globalSize = std::move(pending.globalSize),
                    .localSize = std::move(pending.localSize),
                    .ms = end > start ? static_cast<double>(end - start) / 1e6 : 0});
    }
    return CL_SUCCESS;
}

} // namespace fftx

#ifdef FFTX_CL_WRAPPER
namespace {

fftx::LaunchWatch* launchWatchOn(cl_command_queue queue) {
    fftx::LaunchWatch* watch = fftx::currentLaunchWatch;
    return watch != nullptr && watch->watches(queue) ? watch : nullptr;
}

/// Takes over `made`, and gives the caller a reference of its own if it asked for an event.
cl::Event shareLaunchEvent(cl_event made, cl_event* asked) {
    if (asked != nullptr && clRetainEvent(made) == CL_SUCCESS)
        *asked = made;
    return cl::Event(made);
}

fftx::Shape workSizeOf(const std::size_t* sides, cl_uint rank) {
    return sides != nullptr ? fftx::Shape(sides, sides + rank) : fftx::Shape();
}

} // namespace

FFTX_CL_WRAPPER cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint rank,
                                              const std::size_t* offset, const std::size_t* global,
                                              const std::size_t* local, cl_uint waitCount, const cl_event* waitList,
                                              cl_event* event) {
    static auto* const next = fftx::nextClFunction<decltype(clEnqueueNDRangeKernel)>("clEnqueueNDRangeKernel");
    fftx::LaunchWatch* watch = launchWatchOn(queue);
    if (watch == nullptr)
        return next(queue, kernel, rank, offset, global, local, waitCount, waitList, event);
    cl_event made = nullptr;
    const cl_int status = next(watch->queue(), kernel, rank, offset, global, local, waitCount, waitList, &made);
    return status != CL_SUCCESS ? status
                                : watch->note(shareLaunchEvent(made, event), cl::Kernel(kernel, true),
                                              workSizeOf(global, rank), workSizeOf(local, rank));
}

FFTX_CL_WRAPPER cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, std::size_t fromOffset,
                                           std::size_t toOffset, std::size_t bytes, cl_uint waitCount,
                                           const cl_event* waitList, cl_event* event) {
    static auto* const next = fftx::nextClFunction<decltype(clEnqueueCopyBuffer)>("clEnqueueCopyBuffer");
    fftx::LaunchWatch* watch = launchWatchOn(queue);
    if (watch == nullptr)
        return next(queue, from, to, fromOffset, toOffset, bytes, waitCount, waitList, event);
    cl_event made = nullptr;
    const cl_int status = next(watch->queue(), from, to, fromOffset, toOffset, bytes, waitCount, waitList, &made);
    return status != CL_SUCCESS ? status : watch->note(shareLaunchEvent(made, event), {}, {}, {});
}
#endif
