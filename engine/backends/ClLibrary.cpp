#include "backends/ClLibrary.h"

#include "backends/BuildWatch.h"
#include "core/Names.h"
#include "core/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <clocale>

namespace fftx {
namespace {

std::mutex& generationMutex() {
    static std::mutex mutex;
    return mutex;
}

/// The limits to try after a misfit; unset if there are none smaller.
std::optional<GroupLimits> limitsAfter(const BuildWatch::Misfit& misfit, GroupLimits limits) {
    constexpr Index leastLocalBytes = 1024;
    if (misfit.needed.items > misfit.allowed.items) {
        const auto items = static_cast<Index>(std::bit_floor(static_cast<std::size_t>(misfit.allowed.items)));
        limits.items = std::min(items, limits.items / 2);
    } else {
        limits.localBytes /= 2;
    }
    return limits.items >= 1 && limits.localBytes >= leastLocalBytes ? std::optional(limits) : std::nullopt;
}

} // namespace

void ClLibrary::buildKernels(const std::function<void(const GroupLimits&)>& plan, std::string_view preamble) const {
    constexpr int mostAttempts = 4; // Each one compiles.
    GroupLimits limits = device().groupLimits();
    for (int attempt = 1;; ++attempt) {
        const BuildWatch watch(device(), limits, preamble);
        try {
            plan(limits);
        } catch (const Error&) {
            if (!watch.hasFailed())
                throw;
        }
        if (!watch.errors().empty())
            throw Error(ErrorCode::Device, "A kernel does not compile:" + watch.errors());
        const std::optional<BuildWatch::Misfit>& misfit = watch.misfit();
        if (!misfit)
            return;
        const std::optional<GroupLimits> smaller = limitsAfter(*misfit, limits);
        if (!smaller || attempt == mostAttempts)
            throw tooSmallFor(fmt::format("a kernel that needs {} work items and {}", misfit->needed.items,
                                          formatBytes(static_cast<double>(misfit->needed.localBytes))),
                              misfit->allowed);
        limits = *smaller;
    }
}

Error ClLibrary::tooSmallFor(const std::string& work, const GroupLimits& limits) const {
    return {ErrorCode::Unsupported,
            fmt::format("{} cannot run {} on {}, whose work groups have at most {} {} and {} of local memory.",
                        displayName(backend()), work, device().info().name, limits.items,
                        limits.items == 1 ? "item" : "items",
                        formatBytes(static_cast<double>(device().groupLimits().localBytes))),
            "Use another library or device."};
}

#ifdef _WIN32
struct KernelGeneration::Locales {
    int previousMode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    std::string previous = std::setlocale(LC_ALL, nullptr);

    Locales() { std::setlocale(LC_ALL, "C"); }
    ~Locales() {
        std::setlocale(LC_ALL, previous.c_str());
        _configthreadlocale(previousMode);
    }
};
#else
struct KernelGeneration::Locales {
    locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    locale_t previous = uselocale(plain);

    ~Locales() {
        uselocale(previous);
        freelocale(plain);
    }
};
#endif

KernelGeneration::KernelGeneration() : m_lock(generationMutex()), m_locales(std::make_unique<Locales>()) {}
KernelGeneration::~KernelGeneration() = default;

} // namespace fftx
