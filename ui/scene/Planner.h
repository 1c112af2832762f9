#pragma once

#include "analysis/Units.h"
#include "scene/Scene.h"

namespace fftx {

/// Makes the plan of each plot of a scene.
class Planner {
public:
    /// Values that differ only in prefix from one of `preferredUnits` are shown in that one.
    Planner(const Scene& scene, LazyPool& pool, const std::vector<std::string>& preferredUnits = {});

    /// The scene must have no objection to the plot. `pinned` may be null.
    PlanPointer plan(PlotKind kind, const Scene* pinned) const;

private:
    PlotPlan planAlone(PlotKind kind) const;

    // Planner.cpp
    PlotSource sourceOf(const Array& array, std::optional<Stage> stage, const Section& section) const;
    PlotSource sourceOf(Stage stage) const;
    /// The source, which has the result's axes, with each channel in the unit that it is shown in.
    PlotSource converted(PlotSource source) const;
    std::string valueUnit(const PlotPlan& plan, const std::string& dataUnit) const;
    void nameUnits(PlotPlan& plan) const;
    /// A source of `make`'s result, which is a line or plane in displayed order.
    PlotSource derived(const PlotSource& from, const std::string& recipe, const Shape& shape, bool isImage,
                       const std::function<Array(const Array&, const Section&)>& make) const;
    PlotPlan framed(const Side& side, int xAxis, int yAxis) const;
    void addChannels(PlotPlan& plan, const Layer& layer) const;
    void sumLayers(PlotPlan& plan) const;
    /// The largest magnitude in the transforms that the plan shows, of which it may show only a slice.
    LazyPointer<double> strongestOf(const PlotPlan& plan, const PlotSource& source) const;
    PlotPlan partPlan(PlotKind kind) const;
    PlotPlan phasePlan() const;
    PlotPlan errorPlan() const;

    // InputPlan.cpp
    PlotPlan inputPlan() const;
    /// Returns false, and leaves the plan alone, unless the view asks for terms.
    bool showPartialSum(PlotPlan& plan) const;
    /// Shows the data as it was read, where that says more than the prepared input: around a selection, which can then
    /// be dragged anew, and instead of a single segment. Returns false if it leaves the plan alone.
    bool showSource(PlotPlan& plan) const;

    // LevelPlans.cpp
    LazyPointer<BinScale> binScale() const;
    /// The output, scaled so that each bin's magnitude is its level, or the root of a power.
    PlotSource scaledOutput() const;
    Layer levelLayer(bool averaged, Stage stage = Stage::Output) const;
    void describeLevels(PlotPlan& plan) const;
    PlotPlan magnitudePlan(int xAxis, int yAxis) const;
    PlotPlan spectrogramPlan() const;
    PlotPlan curvePlan(PlotKind kind) const;
    void addPeaks(PlotPlan& plan) const;
    void addProfileLine(PlotPlan& plan) const;

    const Scene& m_scene;
    LazyPool& m_pool;
    /// What each channel is shown in, or one for all.
    std::vector<ScaledUnit> m_units;
};

/// The pinned result with its times, lengths and frequencies in the current one's units, where they convert.
Result withAxisUnitsOf(const Result& current, Result pinned);

/// Overlays or subtracts the same plot of a pinned result, or notes why that cannot be done.
void compareWithPinned(PlotPlan& plan, const PlotPlan& pinned, Comparison comparison, LazyPool& pool);

/// The slices that select a region of the input plot; unset if the region holds too little to transform.
std::optional<std::vector<Slice>> slicesOfRegion(const PlotPlan& plan, const QRectF& region);

/// One for each axis on which any of the plans shows a single position.
std::vector<AxisSlider> slidersOfPlans(const Scene& scene, const std::vector<PlanPointer>& plans);

/// Names the values of a section, for keys in a LazyPool.
std::string sectionKey(const PlotSource& source);

/// The cell aspect that draws equal lengths equally, or zero where that means nothing or leaves only a sliver.
double trueCellAspect(const PlotAxis& x, const PlotAxis& y);

} // namespace fftx
