#pragma once

namespace fftx {

#if defined(__x86_64__) && defined(__GNUC__)
template <class Work>
[[gnu::target("avx2"), gnu::flatten]] void runWithAvx2(const Work& work) {
    work();
}
#endif

/// Runs a small loop with wider vectors than the build may assume, where the processor has them. The values are the
/// same either way, as no operations are fused.
template <class Work>
void withWideVectors(const Work& work) {
#if defined(__x86_64__) && defined(__GNUC__)
    if (__builtin_cpu_supports("avx2"))
        return runWithAvx2(work);
#endif
    work();
}

} // namespace fftx
