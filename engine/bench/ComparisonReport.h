#pragma once

#include "analysis/Chart.h"
#include "bench/RunComparison.h"

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <vector>

// A comparison of two runs in words, as a chart and as JSON, for the window and the console alike.
namespace fftx {

/// "Slower in 3 of 12 cases. The furthest is ..."
std::string verdictSentence(const RunComparison& comparison);
/// Each library's mean, and whatever was not compared.
std::vector<std::string> comparisonFindings(const RunComparison& comparison);
/// What else differs between the runs: "Driver of NVIDIA H100: 535.1, now 550.2".
std::vector<std::string> changesOfSetup(const RunComparison& comparison);

/// "1.52×", or empty for NaN.
std::string ratioText(double ratio);
/// "slower; now the repacked route". Empty for a row of which there is nothing to say.
std::string changeText(const ComparedRow& row);

/// The cases that changed most, against their noise. It has no series if none was timed in both runs.
Chart comparisonChart(const RunComparison& comparison);

nlohmann::ordered_json comparisonJson(const RunComparison& comparison);

} // namespace fftx
