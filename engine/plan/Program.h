#pragma once

#include "compute/GuardedAllocator.h"
#include "core/Progress.h"
#include "plan/Recipe.h"

namespace fftx {

/// A library, and the OpenCL device for custom code: the library's own, or a helper if it runs elsewhere.
struct Executor {
    std::shared_ptr<Library> library;
    /// May be null if there is no custom code.
    std::shared_ptr<Compute> codeDevice;

    Compute& compute() const { return *library->compute(); }
    bool operator==(const Executor&) const = default;
};

/// A recipe with its kernels compiled and its scratch allocated.
class Program {
public:
    Program(const Recipe& recipe, Executor executor, GuardedAllocator& allocator, const Progress& progress);

    /// Returns without waiting where the Compute has a queue. `origin` is where this piece starts in the whole array.
    void enqueue(const Memory& in, const Memory& out, const Shape& origin = {});
    /// The same for one step of the recipe.
    void enqueueStep(std::size_t step, const Memory& in, const Memory& out, const Shape& origin = {});

private:
    using Action = std::function<void(const Memory& from, const Memory& to, const Shape& origin)>;
    struct Instruction {
        int from;
        int to;
        Action action;
    };

    Action compile(const RemapStep& step) const;
    Action compile(const PassStep& step) const;

    Executor m_executor;
    std::vector<Memory> m_scratch;
    std::vector<Instruction> m_instructions;
};

} // namespace fftx
