#pragma once

namespace fftx {

#if defined(__x86_64__) && defined(__GNUC__)
template <class Work>
[[gnu::target("avx2"), gnu::flatten]] void runWithAvx2(const Work& work) {
    work();
}

template <class Work>
[[gnu::target("avx512f,avx512bw"), gnu::flatten]] void runWithAvx512(const Work& work) {
    work();
}
#endif

/// Runs a small loop with wider vectors than the build may assume, where the processor has them.
template <class Work>
void withWideVectors(const Work& work) {
#if defined(__x86_64__) && defined(__GNUC__)
    if (__builtin_cpu_supports("avx512bw"))
        return runWithAvx512(work);
    if (__builtin_cpu_supports("avx2"))
        return runWithAvx2(work);
#endif
    work();
}

} // namespace fftx
