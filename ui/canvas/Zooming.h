#pragma once

#include "scene/PlotGeometry.h"

namespace fftx {

/// The changes that gestures make to a zoom, on a plot as it was laid out. Points are in the layout's units.
struct Zooming {
    Zoom& zoom;
    const PlotPlan& plan;
    const PlotGeometry& plot;

    void panBy(QPointF distance) const;
    /// Over the labels of one axis of an image, only that axis zooms; within a spectrogram, only time.
    void scaleAbout(QPointF point, double factor) const;
    void scaleValuesAbout(QPointF point, double factor) const;
    /// A box as tall as a trace's plot leaves its values alone.
    void showBox(const QRectF& box) const;
    /// The outer thirds of the colour bar move their own end, and the middle moves both.
    void dragColourRange(QPointF start, QPointF end) const;
    /// Centres a place, and comes near enough to see the bins around it.
    void closeInOn(QPointF place) const;

private:
    void setValues(Interval values) const;
};

QRectF placesOfBox(const PlotGeometry& plot, const QRectF& box);

} // namespace fftx
