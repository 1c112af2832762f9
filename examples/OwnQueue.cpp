// Transforms a buffer in place on the program's own OpenCL context and queue, without blocking.
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>
#include <fftexplorer/OpenCL.h>

#include <iostream>

int main() {
    const cl::Context context(CL_DEVICE_TYPE_DEFAULT);
    const cl::CommandQueue queue(context);
    std::vector<std::complex<float>> values(8, 1.5F);
    const std::size_t bytes = values.size() * sizeof values[0];
    const cl::Buffer buffer(context, CL_MEM_READ_WRITE, bytes);

    // Planning compiles kernels, so keep the object and enqueue it many times.
    const fftx::Layout layout = fftx::Layout::packed({8});
    fftx::QueueTransform transform(queue(), {.shape = {8}}, layout, layout, {.placement = fftx::Placement::InPlace});

    cl::Event uploaded;
    queue.enqueueWriteBuffer(buffer, CL_FALSE, 0, bytes, values.data(), nullptr, &uploaded);
    const std::vector<cl::Event> done{cl::Event(transform.enqueue({buffer()}, {buffer()}, {&uploaded(), 1}))};
    // The host is free until it needs the result.
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, bytes, values.data(), &done);

    std::cout << "bin 0: " << std::abs(values[0]) << ", bin 1: " << std::abs(values[1]) << '\n';
}
