#pragma once

#include "plan/Recipe.h"

namespace fftx {

struct Operand {
    int slot = InputSlot;
    Storage storage;

    bool isScratch() const { return slot >= FirstScratchSlot; }
};

/// Part of a transform that has yet to become steps.
struct Task {
    Kind kind = Kind::C2C;
    Direction direction = Direction::Forward;
    /// That of the real side.
    Shape shape;
    std::vector<int> axes;
    /// For c2c these may be real, or shorter than `shape`: gathering casts and pads, and scattering crops.
    Operand in;
    Operand out;
    long double scale = 1;
    /// C2R input may not be the spectrum of real data.
    bool needsProjection = false;
    /// The input of this 1D c2c is a half spectrum. Doubling the bins whose mirror images are missing makes the real
    /// part of the result that of c2r.
    bool doublesHalfSpectrum = false;

    Shape inShape() const { return TransformSpec{shape, axes, kind}.inputShape(); }
    Shape outShape() const { return TransformSpec{shape, axes, kind}.outputShape(); }
};

/// Collects the steps of a Recipe, and hands out its scratch slots.
class RecipeBuilder {
public:
    RecipeBuilder(const Library& library, Precision precision, bool isolatesBatch)
        : m_library(library), m_precision(precision), m_isolatesBatch(isolatesBatch) {}

    const Library& library() const { return m_library; }
    Precision precision() const { return m_precision; }
    bool isolatesBatch() const { return m_isolatesBatch; }

    /// Reuses a slot that has been released.
    Operand acquire(DType dtype, const Layout& layout);
    void release(const Operand& operand);

    /// The reference lasts until the next step is added.
    RemapStep& addRemap(const std::string& description, const Operand& from, const Operand& to, long double scale = 1);
    void addPass(PassStep step);
    /// The recipe keeps the most laborious route that is noted, with the first reason for it.
    void noteRoute(Route route, const std::string& reason);

    Recipe finish();

private:
    const Library& m_library;
    Precision m_precision;
    bool m_isolatesBatch;
    Recipe m_recipe;
    std::vector<bool> m_inUse;
};

// Each of these appends the steps of a task.

/// For lengths and a rank that the library takes: native, looped or repacked.
void addFittedPass(RecipeBuilder& builder, const Task& task);
/// For one c2c axis of any length.
void addChirpZ(RecipeBuilder& builder, const Task& task);

/// The task as one call, with any loops that needs; unset if the library cannot run it on its operands as they lie.
std::optional<PassStep> directPass(const RecipeBuilder& builder, const Task& task);

/// 1 for the bins of a half spectrum that are their own mirror images, else 2.
inline int halfSpectrumWeight(Index bin, Index length) {
    return bin == 0 || 2 * bin == length ? 1 : 2;
}

} // namespace fftx
