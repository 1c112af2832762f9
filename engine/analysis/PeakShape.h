#pragma once

#include "signal/SignalSpec.h"

namespace fftx {

/// The magnitude spectrum of a windowed sinusoid along one axis, with a top of 1. Distances are in bins.
class PeakShape {
public:
    PeakShape(const WindowSpec& window, Index length);

    /// The most that a false peak can reach at this distance from the sinusoid: its side lobes there and beyond.
    double skirtAt(double distance) const;
    /// From the top to the first minimum.
    double lobeWidth() const { return m_lobeWidth; }
    /// The level half a bin from the top.
    double betweenBins() const { return m_betweenBins; }
    /// Whether the window fades the data's ends.
    bool isTapered() const { return m_isTapered; }
    /// Such a top ripples, so only its flanks tell where its middle is.
    bool hasFlatTop() const { return m_betweenBins > 0.99; }

private:
    double m_length;
    std::vector<double> m_skirt;
    double m_lobeWidth = 0;
    double m_betweenBins = 1;
    bool m_isTapered = false;
};

} // namespace fftx
