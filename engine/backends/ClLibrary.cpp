#include "backends/ClLibrary.h"

#include <clocale>

namespace fftx {
namespace {

std::mutex& generationMutex() {
    static std::mutex mutex;
    return mutex;
}

} // namespace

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
