#include "plan/Program.h"

#include "core/Layouts.h"
#include "core/Text.h"

#include <fmt/format.h>

namespace fftx {
namespace {

Memory memoryFrom(Compute& compute, const Memory& memory, Index offsetBytes) {
    const auto tail = [&](const BufferPtr& buffer) {
        return buffer && offsetBytes != 0 ? compute.part(buffer, offsetBytes, buffer->bytes() - offsetBytes) : buffer;
    };
    return {tail(memory.values), tail(memory.imaginary)};
}

} // namespace

Program::Program(const Recipe& recipe, Executor executor, GuardedAllocator& allocator, const Progress& progress)
    : m_executor(std::move(executor)) {
    const ComputeLimits& limits = m_executor.compute().limits();
    // Filters and callers' queues cannot stream, and clFFT would find this out only at its first launch.
    if (recipe.largestScratchBytes > limits.largestAllocationBytes)
        throw Error(ErrorCode::TooLarge,
                    fmt::format("The transform needs a scratch buffer of {} on {}, which allocates at most {} at once.",
                                formatBytes(static_cast<double>(recipe.largestScratchBytes)), limits.name,
                                formatBytes(static_cast<double>(limits.largestAllocationBytes))),
                    "Take less data at a time, or use single precision or another library or device.");
    for (const Index bytes : recipe.scratchBytes)
        m_scratch.push_back({allocator.allocate(bytes), {}});
    for (const Step& step : recipe.steps) {
        progress.report(limits.isHost ? "Planning" : "Compiling for " + limits.name);
        std::visit([&](const auto& known) { m_instructions.push_back({known.from, known.to, compile(known)}); }, step);
    }
}

void Program::enqueue(const Memory& in, const Memory& out, const Shape& origin) {
    for (std::size_t step = 0; step < m_instructions.size(); ++step)
        enqueueStep(step, in, out, origin);
}

void Program::enqueueStep(std::size_t step, const Memory& in, const Memory& out, const Shape& origin) {
    const auto memoryOf = [&](int slot) -> const Memory& {
        return slot == InputSlot ? in : slot == OutputSlot ? out : m_scratch[slot - FirstScratchSlot];
    };
    const Instruction& instruction = m_instructions[step];
    instruction.action(memoryOf(instruction.from), memoryOf(instruction.to), origin);
}

Program::Action Program::compile(const RemapStep& step) const {
    Remap remap = step.remap;
    if (step.addTables)
        step.addTables(remap);
    Compute& compute = m_executor.compute();
    if (remap.code && m_executor.codeDevice && m_executor.codeDevice.get() != &compute)
        return stagedRemap(compute, m_executor.codeDevice, remap);
    return compute.compile(remap);
}

Program::Action Program::compile(const PassStep& step) const {
    Compute& compute = m_executor.compute();
    const Pass& pass = step.pass;
    // clFFT reports success for a callback that does not compile, so the code is first tried in a kernel of ours.
    for (const auto& [callback, dtype] : {std::pair(pass.pre, pass.inType()), std::pair(pass.post, pass.outType())}) {
        if (callback)
            compute.compile(
                {.from = {dtype, callback->layout}, .to = {dtype, callback->layout}, .code = callback->code});
    }

    const Index inUnit = Storage{pass.inType(), {}, pass.planarIn}.unitBytes();
    const Index outUnit = Storage{pass.outType(), {}, pass.planarOut}.unitBytes();
    std::vector<std::pair<Index, Index>> starts{{step.inOffset * inUnit, step.outOffset * outUnit}};
    for (const Dim& loop : step.loops) {
        const std::size_t count = starts.size();
        for (Index i = 1; i < loop.length; ++i) {
            for (std::size_t k = 0; k < count; ++k)
                starts.emplace_back(starts[k].first + i * loop.inStride * inUnit,
                                    starts[k].second + i * loop.outStride * outUnit);
        }
    }
    return [&compute, starts, inPlace = pass.inPlace, plan = std::shared_ptr(m_executor.library->plan(pass))](
               const Memory& from, const Memory& to, const Shape&) {
        for (const auto& [inBytes, outBytes] : starts) {
            const Memory in = memoryFrom(compute, from, inBytes);
            plan->enqueue(in, inPlace ? in : memoryFrom(compute, to, outBytes));
        }
    };
}

} // namespace fftx
