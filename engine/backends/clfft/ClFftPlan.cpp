#include "backends/ClLibrary.h"
#include "backends/clfft/ClFft.h"
#include "compute/opencl/ClSource.h"
#include "core/DTypes.h"

#include <clFFT.h>
#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <set>
#include <sstream>

namespace fftx {
namespace {

void checkClFft(clfftStatus status, std::string_view action) {
    checkCl(static_cast<cl_int>(status), action);
}

/// May be repeated, to change the flags.
clfftStatus setUpClFft(cl_ulong debugFlags) {
    clfftSetupData setup;
    clfftInitSetupData(&setup);
    setup.debugFlags = debugFlags;
    return clfftSetup(&setup);
}

/// Sets the library up once and tears it down at exit, after the last plan, as the other order frees twice.
class ClFftRuntime {
public:
    /// Call under a KernelGeneration.
    static std::shared_ptr<ClFftRuntime> instance() {
        static const auto runtime = std::make_shared<ClFftRuntime>();
        return runtime;
    }

    ClFftRuntime() {
        // The disk cache ignores callback text and aborts on a damaged file; the other switch is experimental.
        for (const char* name : {"CLFFT_CACHE_PATH", "CLFFT_REQUEST_LIB_NOMEMALLOC"}) {
#ifdef _WIN32
            _putenv_s(name, "");
#else
            unsetenv(name);
#endif
        }
        checkClFft(setUpClFft(0), "Starting clFFT");
    }
    ClFftRuntime(const ClFftRuntime&) = delete;
    ClFftRuntime& operator=(const ClFftRuntime&) = delete;
    ~ClFftRuntime() {
        clfftTeardown();
    }

    /// clFFT keys its kernels by the address of callback text, so each distinct text keeps one address for good.
    const char* intern(const std::string& text) {
        return m_texts.insert(text).first->c_str();
    }

private:
    std::set<std::string> m_texts;
};

/// While it lives, the process works in an empty folder, into which clFFT writes each kernel that it generates.
class KernelDump {
public:
    KernelDump() {
        const KernelGeneration generation;
        ClFftRuntime::instance();
        std::filesystem::create_directory(m_folder);
        std::filesystem::current_path(m_folder);
        setUpClFft(CLFFT_DUMP_PROGRAMS);
    }
    KernelDump(const KernelDump&) = delete;
    KernelDump& operator=(const KernelDump&) = delete;
    ~KernelDump() {
        setUpClFft(0);
        std::error_code ignored;
        std::filesystem::current_path(m_previous, ignored);
        std::filesystem::remove_all(m_folder, ignored);
    }

    std::string text() const {
        const std::set<std::filesystem::path> files{std::filesystem::directory_iterator(m_folder), {}};
        std::ostringstream all;
        for (const auto& file : files)
            all << "// " << file.filename().string() << "\n" << std::ifstream(file).rdbuf() << "\n";
        return all.str();
    }

private:
    std::filesystem::path m_previous = std::filesystem::current_path();
    std::filesystem::path m_folder =
        std::filesystem::temp_directory_path() / fmt::format("fft-explorer-{:x}", std::random_device()());
};

std::string callbackText(const Pass::Callback& callback, DType valueType, bool isPre) {
    std::string indices;
    for (int axis = 0; axis < callback.layout.rank(); ++axis)
        indices +=
            fmt::format("(int)(offset / {}u % {}u), ", callback.layout.strides[axis], callback.layout.shape[axis]);
    const char* form = isPre
                           ? "{0} fftx_load(__global void* data, uint offset, __global void* user) {{\n"
                             "const int index[] = {{{2}}};\n"
                             "return fftx_pre(((__global {0}*)data)[offset], index, (__global const {1}*)user); }}\n"
                           : "void fftx_store(__global void* data, uint offset, __global void* user, {0} value) {{\n"
                             "const int index[] = {{{2}}};\n"
                             "((__global {0}*)data)[offset] = fftx_post(value, index, (__global const {1}*)user); }}\n";
    return clUserFunction(callback.code, valueType) + fmt::format(fmt::runtime(form), clTypeName(valueType),
                                                                  clTypeName(realType(precisionOf(valueType))),
                                                                  indices);
}

clfftLayout clFftLayout(bool isReal, bool isHalf, bool planar) {
    if (isReal)
        return CLFFT_REAL;
    if (isHalf)
        return planar ? CLFFT_HERMITIAN_PLANAR : CLFFT_HERMITIAN_INTERLEAVED;
    return planar ? CLFFT_COMPLEX_PLANAR : CLFFT_COMPLEX_INTERLEAVED;
}

class ClFftPlan final : public PassPlan {
public:
    ClFftPlan(ClCompute& device, const Pass& pass)
        : m_queue(device.queue()), m_inPlace(pass.inPlace),
          m_direction(pass.direction == Direction::Forward ? CLFFT_FORWARD : CLFFT_BACKWARD) {
        const KernelGeneration generation;
        m_runtime = ClFftRuntime::instance();
        describe(device, pass);
        if (pass.pre)
            attach(device, *pass.pre, pass.inType(), PRECALLBACK, m_preData);
        if (pass.post)
            attach(device, *pass.post, pass.outType(), POSTCALLBACK, m_postData);
        // A plan is baked exactly once: a second bake aborts.
        checkClFft(clfftBakePlan(m_plan.handle, 1, &m_queue(), nullptr, nullptr), "Planning with clFFT");
    }

    void enqueue(const Memory& in, const Memory& out) override {
        cl_mem inputs[] = {ClCompute::handle(in.values)(), ClCompute::handle(in.imaginary)()};
        cl_mem outputs[] = {ClCompute::handle(out.values)(), ClCompute::handle(out.imaginary)()};
        checkClFft(clfftEnqueueTransform(m_plan.handle, m_direction, 1, &m_queue(), 0, nullptr, nullptr, inputs,
                                         m_inPlace ? nullptr : outputs, nullptr),
                   "Running clFFT");
    }

private:
    void describe(const ClCompute& device, const Pass& pass) {
        std::vector<std::size_t> lengths, inStrides, outStrides; // Fastest first.
        for (auto axis = pass.axes.rbegin(); axis != pass.axes.rend(); ++axis) {
            lengths.push_back(axis->length);
            inStrides.push_back(axis->inStride);
            outStrides.push_back(axis->outStride);
        }
        // clFFT picks its quick paths by the distances, even with one transform.
        const Dim batch = pass.singleBatch();
        const auto rank = static_cast<clfftDim>(lengths.size());
        const auto set = [](clfftStatus status) { checkClFft(status, "Describing the transform to clFFT"); };
        clfftPlanHandle& plan = m_plan.handle;
        set(clfftCreateDefaultPlan(&plan, device.context()(), rank, lengths.data()));
        set(clfftSetPlanPrecision(plan, pass.precision == Precision::Double ? CLFFT_DOUBLE : CLFFT_SINGLE));
        set(clfftSetLayout(plan, clFftLayout(pass.kind == Kind::R2C, pass.kind == Kind::C2R, pass.planarIn),
                           clFftLayout(pass.kind == Kind::C2R, pass.kind == Kind::R2C, pass.planarOut)));
        set(clfftSetResultLocation(plan, pass.inPlace ? CLFFT_INPLACE : CLFFT_OUTOFPLACE));
        set(clfftSetPlanInStride(plan, rank, inStrides.data()));
        set(clfftSetPlanOutStride(plan, rank, outStrides.data()));
        set(clfftSetPlanBatchSize(plan, batch.length));
        set(clfftSetPlanDistance(plan, batch.inStride, batch.outStride));
        if (!pass.hasInverseScale())
            set(clfftSetPlanScale(plan, m_direction, static_cast<float>(pass.scale)));
    }

    void attach(ClCompute& device, const Pass::Callback& callback, DType valueType, clfftCallbackType when,
                cl::Buffer& data) {
        const Array& user = callback.code.user;
        data = device.constantBuffer(firstByte(user), user.size() * elementBytes(user.dtype()));
        const bool isPre = when == PRECALLBACK;
        checkClFft(clfftSetPlanCallback(m_plan.handle, isPre ? "fftx_load" : "fftx_store",
                                        m_runtime->intern(callbackText(callback, valueType, isPre)), 0, when, &data(),
                                        1),
                   "Setting a clFFT callback");
    }

    struct Handle {
        clfftPlanHandle handle = 0;

        ~Handle() {
            if (handle != 0)
                clfftDestroyPlan(&handle);
        }
    };

    std::shared_ptr<ClFftRuntime> m_runtime;
    cl::CommandQueue m_queue;
    bool m_inPlace;
    clfftDirection m_direction;
    cl::Buffer m_preData, m_postData;
    Handle m_plan;
};

} // namespace

std::unique_ptr<PassPlan> planClFft(ClCompute& device, const Pass& pass) {
    return std::make_unique<ClFftPlan>(device, pass);
}

std::string clFftKernelSource(ClCompute& device, const Pass& pass) {
    // clFFT only dumps its text into the working directory, and only on the first bake in a context.
    const cl::Context context = createCl<cl::Context>("Opening a context", device.device(), nullptr, nullptr, nullptr);
    ClCompute fresh(
        createCl<cl::CommandQueue>("Creating a queue", context, device.device(), cl_command_queue_properties{0}));
    const KernelDump dump;
    const ClFftPlan plan(fresh, pass);
    return dump.text();
}

std::string clFftVersion() {
    cl_uint major = 0, minor = 0, patch = 0;
    clfftGetVersion(&major, &minor, &patch);
    return fmt::format("{}.{}.{}", major, minor, patch);
}

} // namespace fftx
