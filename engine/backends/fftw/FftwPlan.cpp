#include "backends/fftw/Fftw.h"
#include "backends/fftw/FftwApi.h"
#include "backends/fftw/FftwLoops.h"
#include "compute/host/HostCompute.h"
#include "core/Layouts.h"
#include "core/Parallel.h"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

namespace fftx {
namespace {

/// Everything but executing must happen under this lock, destroying plans included.
template <class Real>
std::unique_lock<std::mutex> lockFftwPlanner() {
    static std::mutex mutex;
    std::unique_lock lock(mutex);
    // Before any wisdom is read: the threaded solvers are part of its signature.
    [[maybe_unused]] static const int hasThreads = [] {
        FftwApi<Real>::setLoopRunner(runFftwLoop, nullptr);
        return FftwApi<Real>::initThreads();
    }();
    return lock;
}

/// FFTW uses any wisdom that it has, even to estimate. So it has ours only while one of these lives, under the lock.
template <class Real>
class LentWisdom {
public:
    LentWisdom() {
        FftwApi<Real>::forgetWisdom();
        FftwApi<Real>::importWisdom(text().c_str());
    }
    LentWisdom(const LentWisdom&) = delete;
    LentWisdom& operator=(const LentWisdom&) = delete;
    ~LentWisdom() {
        text().clear();
        FftwApi<Real>::exportWisdom([](char letter, void*) { text().push_back(letter); }, nullptr);
        FftwApi<Real>::forgetWisdom();
    }

    static std::string& text() {
        static std::string wisdom;
        return wisdom;
    }
};

template <class Visitor>
auto visitPrecision(Precision precision, Visitor visitor) {
    if (precision == Precision::Single)
        return visitor(0.0F);
    return precision == Precision::Double ? visitor(0.0) : visitor(0.0L);
}

std::vector<fftw_iodim64> fftwDims(const std::vector<Dim>& dims) {
    std::vector<fftw_iodim64> result;
    result.reserve(dims.size());
    for (const Dim& dim : dims)
        result.push_back({dim.length, dim.inStride, dim.outStride});
    return result;
}

/// FFTW's plans hold for one alignment or, with planar data, one set of addresses. Each is made on first use.
template <class Real>
class FftwPlan final : public PassPlan {
    using Api = FftwApi<Real>;
    using Complex = typename Api::Complex;
    /// The input's values and imaginary parts, then the output's.
    using Addresses = std::array<Real*, 4>;

    struct Destroy {
        void operator()(typename Api::Plan plan) const {
            const auto lock = lockFftwPlanner<Real>();
            Api::destroy(plan);
        }
    };
    using Handle = std::unique_ptr<std::remove_pointer_t<typename Api::Plan>, Destroy>;

public:
    FftwPlan(Pass pass, FftwPlanner planner, int threads)
        : m_pass(std::move(pass)), m_usesWisdom(planner != FftwPlanner::Estimate), m_threads(threads) {
        if (planner == FftwPlanner::Measure)
            measure();
    }

    void enqueue(const Memory& in, const Memory& out) override {
        const Addresses at = addressesOf(in, out);
        const auto plan = planFor(at, FFTW_ESTIMATE);
        if (isPlanar())
            Api::execute(plan);
        else if (m_pass.kind == Kind::C2C)
            Api::executeC2C(plan, pairs(at[0]), pairs(at[2]));
        else if (m_pass.kind == Kind::R2C)
            Api::executeR2C(plan, at[0], pairs(at[2]));
        else
            Api::executeC2R(plan, pairs(at[0]), at[2]);
    }

private:
    static Complex* pairs(Real* values) { return reinterpret_cast<Complex*>(values); }

    bool isPlanar() const { return m_pass.planarIn || m_pass.planarOut; }

    typename Api::Plan planFor(const Addresses& at, unsigned flags) {
        if (isPlanar() && at != std::exchange(m_latest, at))
            m_plans.clear();
        Handle& plan = m_plans[{Api::alignmentOf(at[0]), Api::alignmentOf(at[2])}];
        if (!plan)
            plan = create(at, flags);
        return plan.get();
    }

    static Addresses addressesOf(const Memory& in, const Memory& out) {
        const auto address = [](const BufferPtr& buffer) { return reinterpret_cast<Real*>(hostAddress(buffer)); };
        return {address(in.values), address(in.imaginary), address(out.values), address(out.imaginary)};
    }

    /// Measuring overwrites the arrays, so it works on stand-ins. Other layouts just estimate.
    void measure() {
        const Storage in{m_pass.inType(), m_pass.inLayout()};
        const Storage out{m_pass.outType(), m_pass.outLayout()};
        if (isPlanar() || extentOf(in.layout).begin < 0)
            return;
        const Memory first{hostCompute()->allocate(std::max(bufferBytes(in), bufferBytes(out))), {}};
        const Memory second = m_pass.inPlace ? first : Memory{hostCompute()->allocate(bufferBytes(out)), {}};
        planFor(addressesOf(first, second), FFTW_MEASURE);
    }

    Handle create(const Addresses& at, unsigned flags) const {
        const std::vector<fftw_iodim64> axes = fftwDims(m_pass.axes);
        const std::vector<fftw_iodim64> batch = fftwDims(m_pass.batch);
        const auto call = [&](auto planner, auto... rest) {
            return planner(static_cast<int>(axes.size()), axes.data(), static_cast<int>(batch.size()), batch.data(),
                           rest..., flags);
        };
        const bool isForward = m_pass.direction == Direction::Forward;
        const auto lock = lockFftwPlanner<Real>();
        std::optional<LentWisdom<Real>> wisdom;
        if (m_usesWisdom)
            wisdom.emplace();
        Api::planWithThreads(m_threads);
        Api::setTimeLimit(fftwMeasureSeconds);
        typename Api::Plan plan = nullptr;
        if (m_pass.kind == Kind::R2C)
            plan = m_pass.planarOut ? call(Api::planSplitR2C, at[0], at[2], at[3])
                                    : call(Api::planR2C, at[0], pairs(at[2]));
        else if (m_pass.kind == Kind::C2R)
            plan = m_pass.planarIn ? call(Api::planSplitC2R, at[0], at[1], at[2])
                                   : call(Api::planC2R, pairs(at[0]), at[2]);
        else if (!m_pass.planarIn)
            plan = call(Api::planC2C, pairs(at[0]), pairs(at[2]), isForward ? FFTW_FORWARD : FFTW_BACKWARD);
        else // The split form has no sign: swapping the parts gives the inverse.
            plan = isForward ? call(Api::planSplitC2C, at[0], at[1], at[2], at[3])
                             : call(Api::planSplitC2C, at[1], at[0], at[3], at[2]);
        if (plan == nullptr)
            throw Error(ErrorCode::Unsupported, "FFTW has no plan for this layout.",
                        "Try out of place and interleaved.");
        return Handle(plan);
    }

    Pass m_pass;
    bool m_usesWisdom;
    int m_threads;
    /// By the alignments of the input and the output.
    std::map<std::pair<int, int>, Handle> m_plans;
    Addresses m_latest{};
};

} // namespace

int fftwThreadCount(Index points, int cores) {
    return points < 1 << 14 ? 1 : cores > 0 ? cores : coreCount();
}

std::unique_ptr<PassPlan> planFftw(const Pass& pass, FftwPlanner planner, int threads) {
    return visitPrecision(pass.precision, [&]<class Real>(Real) -> std::unique_ptr<PassPlan> {
        return std::make_unique<FftwPlan<Real>>(pass, planner, threads);
    });
}

std::string exportFftwWisdom(Precision precision) {
    return visitPrecision(precision, []<class Real>(Real) {
        const auto lock = lockFftwPlanner<Real>();
        return LentWisdom<Real>::text();
    });
}

void importFftwWisdom(Precision precision, const std::string& wisdom) {
    visitPrecision(precision, [&]<class Real>(Real) {
        const auto lock = lockFftwPlanner<Real>();
        const LentWisdom<Real> known;
        FftwApi<Real>::importWisdom(wisdom.c_str());
    });
}

std::string fftwVersion() {
    const std::string_view version = fftw_version;
    return std::string(version.substr(version.find('-') + 1));
}

} // namespace fftx
