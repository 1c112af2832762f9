#include "compute/opencl/ClCompute.h"

#include "compute/PinnedTransfer.h"
#include "compute/opencl/ClSource.h"
#include "compute/opencl/DriverCures.h"

#include <algorithm>
#include <bit>

namespace fftx {
namespace {

struct ClBuffer final : Buffer {
    ClBuffer(cl::Buffer buffer, Index bytes, BufferPtr whole = {})
        : Buffer(bytes), handle(std::move(buffer)), parent(std::move(whole)) {}

    cl::Buffer handle;
    BufferPtr parent;
};

const cl::Buffer& handleOf(const Buffer& buffer) {
    return static_cast<const ClBuffer&>(buffer).handle;
}

} // namespace

std::shared_ptr<ClCompute> ClCompute::open(const DeviceInfo& device) {
    static std::mutex mutex;
    static auto* const contexts = new std::map<int, cl::Context>; // Never destroyed, like the devices.
    const std::lock_guard lock(mutex);
    const cl::Device& handle = clDevices().at(device.index);
    cl::Context& context = (*contexts)[device.index];
    if (context() == nullptr)
        context = createCl<cl::Context>("Opening " + device.name, handle, nullptr, nullptr, nullptr);
    return std::make_shared<ClCompute>(
        createCl<cl::CommandQueue>("Creating a queue", context, handle, cl_command_queue_properties{0}));
}

ClCompute::ClCompute(const cl::CommandQueue& queue) : m_queue(queue) {
    cl_command_queue_properties properties = 0;
    checkCl(queue.getInfo(CL_QUEUE_PROPERTIES, &properties), "Reading the queue");
    if ((properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0)
        throw Error(ErrorCode::Unsupported, "The queue is out-of-order.", "Use an in-order queue.");
    m_context = queue.getInfo<CL_QUEUE_CONTEXT>();
    m_device = queue.getInfo<CL_QUEUE_DEVICE>();
    m_info = chooseDevice({describeDevice(m_device)}); // Refuses an unusable one.
    const cl::Platform platform(m_device.getInfo<CL_DEVICE_PLATFORM>());
    cureDriver(platform);
    const std::size_t items = std::min(m_device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                                       m_device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0));
    m_groupLimits = {static_cast<Index>(std::bit_floor(items)), m_info.localMemoryBytes};
    m_limits = {.name = m_info.name,
                .driver = m_info.platform + " " + m_info.driver + refusedCure(platform.getInfo<CL_PLATFORM_VERSION>()),
                .reducesFrames = m_info.type != DeviceType::Cpu,
                .hasDouble = m_info.hasDouble,
                .memoryBytes = m_info.memoryBytes,
                .largestAllocationBytes = m_info.largestAllocationBytes,
                .offsetAlignmentBytes = m_device.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8};
    m_pinned = std::make_shared<PinnedPool>(m_queue);
}

BufferPtr ClCompute::allocate(Index bytes) {
    return std::make_shared<ClBuffer>(
        createCl<cl::Buffer>("Allocating device memory", m_context, cl_mem_flags{CL_MEM_READ_WRITE}, bytes, nullptr),
        bytes);
}

BufferPtr ClCompute::part(const BufferPtr& buffer, Index offsetBytes, Index bytes) {
    // OpenCL has no sub-buffers of sub-buffers.
    cl::Buffer whole = handle(buffer);
    const cl_buffer_region region{whole.getInfo<CL_MEM_OFFSET>() + offsetBytes, static_cast<std::size_t>(bytes)};
    if (const cl::Memory parent = whole.getInfo<CL_MEM_ASSOCIATED_MEMOBJECT>(); parent() != nullptr)
        whole = cl::Buffer(parent(), true);
    cl_int status = CL_SUCCESS;
    const cl::Buffer piece = whole.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    checkCl(status, "Creating a sub-buffer");
    return std::make_shared<ClBuffer>(piece, bytes, buffer);
}

bool ClCompute::pinsTransfer(Index bytes) const {
    return m_info.type == DeviceType::Gpu && bytes >= PinnedTransfer::pinnedBytes;
}

void ClCompute::upload(const std::byte* bytes, Buffer& target, Index count) {
    if (!pinsTransfer(count))
        return checkCl(m_queue.enqueueWriteBuffer(handleOf(target), CL_TRUE, 0, count, bytes), "Uploading");
    const Array pinned = m_pinned->take(DType::UInt8, {PinnedTransfer::pinnedBytes});
    const auto start = [&](std::byte* block, Index offset, Index size) {
        checkCl(m_queue.enqueueWriteBuffer(handleOf(target), CL_FALSE, offset, size, block), "Uploading");
        m_queue.flush();
    };
    PinnedTransfer{pinned.base(), start, [this] { finish(); }}.upload(bytes, count);
}

void ClCompute::download(const Buffer& source, std::byte* bytes, Index count) {
    if (!pinsTransfer(count))
        return checkCl(m_queue.enqueueReadBuffer(handleOf(source), CL_TRUE, 0, count, bytes), "Downloading");
    const Array pinned = m_pinned->take(DType::UInt8, {PinnedTransfer::pinnedBytes});
    const auto start = [&](std::byte* block, Index offset, Index size) {
        checkCl(m_queue.enqueueReadBuffer(handleOf(source), CL_FALSE, offset, size, block), "Downloading");
        m_queue.flush();
    };
    PinnedTransfer{pinned.base(), start, [this] { finish(); }}.download(bytes, count);
}

void ClCompute::copy(const Buffer& source, Buffer& target, Index count) {
    checkCl(m_queue.enqueueCopyBuffer(handleOf(source), handleOf(target), 0, 0, count), "Copying on the device");
}

void ClCompute::finish() {
    checkCl(m_queue.finish(), "Running on the device");
}

BufferPtr ClCompute::adopt(cl_mem buffer) {
    std::size_t bytes = 0;
    checkCl(clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof bytes, &bytes, nullptr), "Reading a buffer's size");
    return std::make_shared<ClBuffer>(cl::Buffer(buffer, true), static_cast<Index>(bytes));
}

const cl::Buffer& ClCompute::handle(const BufferPtr& buffer) {
    static const cl::Buffer none;
    return buffer ? handleOf(*buffer) : none;
}

const cl::Program& ClCompute::program(const std::string& source, bool holdsUserCode) {
    auto built = m_programs.find(source);
    if (built == m_programs.end()) {
        const auto program = createCl<cl::Program>("Creating a program", m_context, source, false);
        const cl_int status = program.build({m_device}, "-w");
        if (status == CL_BUILD_PROGRAM_FAILURE) {
            const std::string errors = compilerErrors(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(m_device), source);
            throw holdsUserCode
                ? Error(ErrorCode::UserCode, "The custom code does not compile:" + errors)
                : Error(ErrorCode::Device, "A helper kernel does not compile on " + m_info.name + ":" + errors);
        }
        checkCl(status, "Compiling a kernel");
        built = m_programs.emplace(source, program).first;
    }
    return built->second;
}

ClKernel ClCompute::kernel(const char* name, const std::function<KernelText(const GroupLimits&)>& write,
                           bool holdsUserCode) {
    constexpr Index usualItems = 256;
    GroupLimits limits{std::min(m_groupLimits.items, usualItems), m_groupLimits.localBytes};
    while (true) {
        const KernelText text = write(limits);
        const std::string source = "#define GROUP_SIZE " + std::to_string(text.groupSize) + "\n" + text.source;
        const auto made = createCl<cl::Kernel>("Creating a kernel", program(source, holdsUserCode), name);
        const Index allowed = largestGroupOf(made, m_device);
        if (allowed >= text.groupSize)
            return {made, text.groupSize};
        limits.items = static_cast<Index>(std::bit_floor(static_cast<std::size_t>(allowed)));
    }
}

cl::Buffer ClCompute::constantBuffer(const void* bytes, Index count) const {
    return createCl<cl::Buffer>("Uploading a table", m_context, cl_mem_flags{CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR},
                                count, const_cast<void*>(bytes));
}

BufferPtr ClCompute::table(const std::byte* bytes, Index count) {
    constexpr Index largestKeptBytes = Index{1} << 20;
    constexpr std::size_t mostKept = 16;
    const auto spare = std::ranges::find_if(
        m_tables, [&](const BufferPtr& buffer) { return buffer.use_count() == 1 && buffer->bytes() == count; });
    if (spare != m_tables.end()) {
        upload(bytes, **spare, count);
        return *spare;
    }
    auto made = std::make_shared<ClBuffer>(constantBuffer(bytes, count), count);
    if (count <= largestKeptBytes)
        m_tables.push_back(made);
    if (m_tables.size() > mostKept)
        m_tables.erase(m_tables.begin());
    return made;
}

} // namespace fftx
