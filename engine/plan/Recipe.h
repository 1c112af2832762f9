#pragma once

#include "backends/Library.h"

#include <variant>

namespace fftx {

/// A normalised transform between two arrays that already lie on a Compute.
struct Problem {
    TransformSpec spec;
    Storage in;
    Storage out;
    /// Both lie in the same buffers.
    bool inPlace = false;
    /// The lengths that custom code sees, if this is only a piece of the batch.
    Shape wholeShape;
    /// See TransformOptions.
    bool isolatesBatch = false;
};

/// Steps name memory by slot. Later slots are scratch; in place, the output is the input's slot.
enum Slot { InputSlot, OutputSlot, FirstScratchSlot };

struct RemapStep {
    std::string description;
    int from = InputSlot;
    int to = OutputSlot;
    Remap remap;
    /// Fills in tables that are too costly to make just for describing the route. May be empty.
    std::function<void(Remap&)> addTables;
};

struct PassStep {
    std::string description;
    int from = InputSlot;
    int to = OutputSlot;
    Pass pass;
    /// In elements.
    Index inOffset = 0;
    Index outOffset = 0;
    /// Batch axes over which the pass is repeated.
    std::vector<Dim> loops;
};

using Step = std::variant<RemapStep, PassStep>;

/// The steps that solve a Problem with one library. Making it compiles and allocates nothing.
struct Recipe {
    std::vector<Step> steps;
    /// For each scratch slot.
    std::vector<Index> scratchBytes;
    Index libraryScratchBytes = 0;
    /// The largest buffer among those slots and the library's own.
    Index largestScratchBytes = 0;
    Index largestElementCount = 0;
    Route route = Route::Native;
    std::string reason;
    /// It uses chirp-z or hardware twiddles, and gets three times the error limit.
    bool isCoarse = false;
    bool usesCallbacks = false;
    /// A step copies the data to the host and back.
    bool isStaged = false;
};

/// Takes the first route that fits.
Recipe makeRecipe(const Problem& problem, const Library& library);

/// Null unless the recipe calls its library for exactly one pass.
const Pass* onlyPassOf(const Recipe& recipe);
/// What repeats the library's choices for the recipe.
std::string tuningIdOf(const Recipe& recipe, const Library& library);

/// The statements of `spec.code` for one side, or unset if there are none.
std::optional<ElementCode> preCodeOf(const TransformSpec& spec);
std::optional<ElementCode> postCodeOf(const TransformSpec& spec);

} // namespace fftx
