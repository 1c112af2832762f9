#pragma once

#include "filter/Operators.h"
#include "plan/Program.h"

#include <list>

namespace fftx {

/// A library with what filters need around it, for one type of sample. It keeps the latest few plans.
class FilterTools {
public:
    /// From samples to bins or back. It leaves its input as it was.
    using Fft = std::function<void(const Tensor& from, const Tensor& to)>;

    FilterTools(Executor executor, DType sampleType);

    const Executor& executor() const { return m_executor; }
    /// Where tensors live: with the library, or on the host if our kernels cannot run there.
    Compute& home() const { return *m_home; }
    bool stagesThroughHost() const { return m_home != m_executor.library->compute(); }
    Operators& operators() const { return *m_operators; }

    DType sampleType() const { return m_sampleType; }
    DType binType() const;
    DType gainType() const;

    /// Throws ErrorCode::TooLarge unless this many arrays of the stack's size fit.
    void requireRoom(const Stack& stack, int arrays) const;
    Tensor allocate(const Stack& stack, DType dtype) const;
    Tensor allocateSamples(const Stack& stack) const { return allocate(stack, m_sampleType); }
    /// For the spectrum of a stack of samples.
    Tensor allocateBins(const Stack& stack) const;
    /// Converts an array with the four axes of a Stack. The tensor is for reading only.
    Tensor upload(const Array& values, DType dtype) const;
    /// A copy that later work leaves alone.
    Array download(const Tensor& tensor, DType dtype) const;

    /// The inverse divides by the number of points.
    Fft fft(const Stack& samples, Direction direction, const Progress& progress);
    /// Allocates the spectrum of a tensor of samples, and computes it.
    Tensor spectrumOf(const Tensor& samples, const Progress& progress);

private:
    struct Plan {
        Stack samples;
        Direction direction;
        Fft run;
    };
    Fft plan(const Stack& samples, Direction direction, const Progress& progress) const;

    Executor m_executor;
    DType m_sampleType;
    std::shared_ptr<Compute> m_home;
    std::unique_ptr<Operators> m_operators;
    /// The most recently used first.
    std::list<Plan> m_plans;
};

} // namespace fftx
