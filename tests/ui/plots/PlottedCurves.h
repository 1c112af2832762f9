#pragma once

#include "paint/FigurePage.h"
#include "products/ProductStore.h"

namespace fftx {

/// All of one curve of a plot, in the units of its axes.
struct PlottedCurve {
    std::vector<double> x;
    std::vector<double> y;

    /// At the point nearest to `place`.
    double at(double place) const {
        const auto nearest = std::ranges::min_element(x, {}, [&](double own) { return std::abs(own - place); });
        return y.at(nearest - x.begin());
    }
    double top() const { return std::ranges::max(y); }
    double placeOfTop() const { return x.at(std::ranges::max_element(y) - y.begin()); }

    /// The largest gap from a function of x.
    template <class Function>
    double gapFrom(const Function& expected) const {
        double gap = 0;
        for (std::size_t i = 0; i < x.size(); ++i) {
            const double own = std::abs(y[i] - expected(x[i]));
            gap = std::isnan(own) ? HUGE_VAL : std::max(gap, own);
        }
        return gap;
    }
};

inline PlanPointer plottedPlan(const Result& result, ViewSettings view, PlotKind kind,
                               const std::vector<PinnedTrace>& pinned = {}) {
    view.plots = {kind};
    return plansOfFigure({.result = result, .pinned = pinned, .view = view}).front();
}

/// The layer with this label; or with none, the last.
inline PlottedCurve plottedCurve(const PlanPointer& plan, const std::string& label = "") {
    const auto layer = label.empty() ? plan->layers.end() - 1 : std::ranges::find(plan->layers, label, &Layer::label);
    if (layer == plan->layers.end())
        throw std::runtime_error("The plot has no " + label);
    const Array values = ProductStore()
                             .answer({layer->source.product, wholeRequest(layer->source.section, layer->quantity)})
                             .values.copy(DType::Float64);
    PlottedCurve curve;
    for (Index i = 0; i < values.size(); ++i) {
        curve.x.push_back(plan->x.first + (layer->offset + static_cast<double>(i) * layer->stretch) * plan->x.step);
        curve.y.push_back(values.data<double>()[i] * layer->factor);
    }
    return curve;
}

} // namespace fftx
