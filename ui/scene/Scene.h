#pragma once

#include "analysis/Units.h"
#include "products/Decibels.h"
#include "scene/PlotPlan.h"

namespace fftx {

/// How one side of the transform is laid out.
struct Side {
    Stage stage = Stage::Output;
    /// The output of a forward transform, or the input of an inverse one.
    bool isSpectrum = false;
    Section section;
    std::vector<Axis> axes;
};

/// What a result and the view settings imply for all plots: which axes they span, and where they cut the others.
struct Scene {
    /// Values that differ only in prefix from one of `preferredUnits` are shown in that one.
    Scene(const Result& shown, const ViewSettings& settings, const std::vector<ScaledUnit>& preferredUnits = {});

    Result result;
    Meaning meaning;
    /// What each channel is shown in, or one for all.
    std::vector<ScaledUnit> units;
    /// With the frequency axis settled. A pinned result's scene takes this, so that the two agree.
    ViewSettings view;
    bool isForward = true;
    /// Of each channel by itself. Raw for an inverse transform, whose output is no spectrum; the PSD where the view's
    /// scale needs a reference; and the one that dBV or dBm are of, where those are shown.
    Scale scale = Scale::Raw;
    /// The view's where it applies to any channel, and otherwise Unit.
    DecibelReference decibels = DecibelReference::Unit;
    /// The spectrum of real data along one axis shows only its stored half.
    bool isOneSided = false;
    /// Each is -1 if there is none. The channel axis is set only where its channels are drawn together.
    int xAxis = 0;
    int yAxis = -1;
    int depthAxis = -1;
    int channelAxis = -1;
    int sumAxis = -1;
    Side input;
    Side output;

    bool isImage() const { return yAxis >= 0; }
    /// Whether the plot shows the channels relative to a reference channel.
    bool relatesChannels(PlotKind kind) const;
    DecibelScale decibelScale(const std::string& dataUnit) const;
    /// Why a plot does not suit the result; empty if it does.
    std::string objectionTo(PlotKind kind) const;

    /// Where a side cuts an axis: "left" or "0.25 /µm"; and the same after the axis's name.
    std::string positionText(const Side& side, int axis) const;
    std::string describePosition(const Side& side, int axis) const;

    /// An array axis as the x axis of a trace or as an axis of an image.
    PlotAxis plotAxis(const Side& side, int axis, bool forImage) const;
    /// Gives a one-sided frequency axis the logarithmic or period scale that the view asks for.
    void applyFrequencyMode(PlotAxis& axis) const;
    /// Makes an axis open on the view's band, along x (0) or y (1).
    void applyBand(PlotAxis& axis, std::size_t direction) const;
};

/// An axis whose positions are the elements of a calibrated array axis.
PlotAxis sampleAxis(const Axis& calibration, Index length, bool forImage);

} // namespace fftx
