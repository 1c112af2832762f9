#include "jobs/Generation.h"

#include "jobs/EditedBins.h"
#include "plan/Hermitian.h"
#include "signal/Generators.h"

namespace fftx {
namespace {

/// The deleter of the values' owner. The name thus goes wherever the memory does, and never with a changed copy.
struct GeneratedMemory {
    std::shared_ptr<void> owner;
    Generation generation;

    void operator()(void*) { owner.reset(); }
};

} // namespace

Dataset generateNamed(const Generation& generation) {
    Dataset data =
        generate(generation.generator, generation.shape, generation.axes, generation.precision, generation.rateHz);
    Array& values = data.values;
    if (generation.storage)
        values = values.copy(generation.storage->first, generation.storage->second);
    if (generation.hermitianFor)
        makeHermitian(values, *generation.hermitianFor);
    if (!generation.editedBins.empty())
        values = withEditedBins(values, generation.editedBins);
    values = {values.dtype(), values.layout(), values.base(),
              std::shared_ptr<void>(values.base(), GeneratedMemory{values.owner(), generation})};
    return data;
}

std::optional<Generation> generationOf(const Array& array) {
    const auto* memory = std::get_deleter<GeneratedMemory>(array.owner());
    // A view of the same bytes from another base has other offsets.
    if (memory == nullptr || array.owner().get() != array.base())
        return std::nullopt;
    return memory->generation;
}

Array withoutGeneration(const Array& array) {
    const auto* memory = std::get_deleter<GeneratedMemory>(array.owner());
    return memory == nullptr ? array : Array(array.dtype(), array.layout(), array.base(), memory->owner);
}

} // namespace fftx
