#pragma once

#include "Console.h"
#include "products/Distortion.h"
#include "products/PeakMeasurement.h"
#include "settings/ViewSettings.h"

namespace fftx {

/// What `spectrum` found in one source.
struct SpectrumReport {
    /// The measurements of one channel or batch member.
    struct Signal {
        Shape position;
        std::optional<MeasuredDistortion> distortion;
        std::optional<double> bandPower;
    };

    Result result;
    ViewSettings view;
    LevelOptions options;
    std::optional<Relation> relation;
    std::vector<MeasuredPeak> peaks;
    std::vector<Signal> members;

    void addTo(Json& summary) const;
    void print() const;
};

} // namespace fftx
