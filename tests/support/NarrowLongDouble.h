#pragma once

#include <limits>

#if __has_include(<fpu_control.h>)
#include <fpu_control.h>
#endif

namespace fftx {

/// Makes this thread, and those that it starts, compute long double with the 53 bits of a double. Only x87 can.
class NarrowLongDouble {
public:
    static constexpr bool isWiderOtherwise = std::numeric_limits<long double>::digits > 53;
#ifdef _FPU_EXTENDED
    static constexpr bool works = true;

    NarrowLongDouble() {
        _FPU_GETCW(m_before);
        const fpu_control_t narrow = (m_before & ~_FPU_EXTENDED) | _FPU_DOUBLE;
        _FPU_SETCW(narrow);
    }
    ~NarrowLongDouble() {
        _FPU_SETCW(m_before);
    }
    NarrowLongDouble(const NarrowLongDouble&) = delete;
    NarrowLongDouble& operator=(const NarrowLongDouble&) = delete;

private:
    fpu_control_t m_before = 0;
#else
    static constexpr bool works = !isWiderOtherwise;
#endif
};

} // namespace fftx
