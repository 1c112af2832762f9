#pragma once

#include <fftw3.h>

namespace fftx {

/// FFTW's three sets of functions under one set of names.
template <class Real>
struct FftwApi;

#define FFTX_FFTW_API(Real, prefix)                                                                                    \
    template <>                                                                                                        \
    struct FftwApi<Real> {                                                                                             \
        using Plan = prefix##_plan;                                                                                    \
        using Complex = prefix##_complex;                                                                              \
        static constexpr auto initThreads = prefix##_init_threads;                                                     \
        static constexpr auto setLoopRunner = prefix##_threads_set_callback;                                           \
        static constexpr auto planWithThreads = prefix##_plan_with_nthreads;                                           \
        static constexpr auto setTimeLimit = prefix##_set_timelimit;                                                   \
        static constexpr auto planC2C = prefix##_plan_guru64_dft;                                                      \
        static constexpr auto planR2C = prefix##_plan_guru64_dft_r2c;                                                  \
        static constexpr auto planC2R = prefix##_plan_guru64_dft_c2r;                                                  \
        static constexpr auto planSplitC2C = prefix##_plan_guru64_split_dft;                                           \
        static constexpr auto planSplitR2C = prefix##_plan_guru64_split_dft_r2c;                                       \
        static constexpr auto planSplitC2R = prefix##_plan_guru64_split_dft_c2r;                                       \
        static constexpr auto execute = prefix##_execute;                                                              \
        static constexpr auto executeC2C = prefix##_execute_dft;                                                       \
        static constexpr auto executeR2C = prefix##_execute_dft_r2c;                                                   \
        static constexpr auto executeC2R = prefix##_execute_dft_c2r;                                                   \
        static constexpr auto alignmentOf = prefix##_alignment_of;                                                     \
        static constexpr auto destroy = prefix##_destroy_plan;                                                         \
        static constexpr auto forgetWisdom = prefix##_forget_wisdom;                                                   \
        static constexpr auto exportWisdom = prefix##_export_wisdom;                                                   \
        static constexpr auto importWisdom = prefix##_import_wisdom_from_string;                                       \
    }

FFTX_FFTW_API(float, fftwf);
FFTX_FFTW_API(double, fftw);
FFTX_FFTW_API(long double, fftwl);
#undef FFTX_FFTW_API

} // namespace fftx
