#include "settings/FieldBuilder.h"

namespace fftx {
namespace {

std::vector<double> parseBand(std::string_view text) {
    auto band = FieldText<std::vector<double>>::parse(text);
    bool isValid = band.size() % 2 == 0 && band.size() <= 4;
    for (std::size_t low = 0; isValid && low < band.size(); low += 2)
        isValid = band[low] < band[low + 1];
    if (!isValid)
        throw Error(ErrorCode::Usage, "A band is one or two rising pairs of frequencies.", "Try 0,4000.");
    return band;
}

std::vector<double> parsePowerBand(std::string_view text) {
    auto band = FieldText<std::vector<double>>::parse(text);
    if (!band.empty() && (band.size() != 2 || band[0] > band[1]))
        throw Error(ErrorCode::Usage, "A band is two frequencies, the lower first.", "Try 900,1100.");
    return band;
}

std::vector<double> parseCursors(std::string_view text) {
    auto cursors = FieldText<std::vector<double>>::parse(text);
    if (cursors.size() > 2)
        throw Error(ErrorCode::Usage, "There are only two cursors.");
    return cursors;
}

std::vector<double> parseValueRange(std::string_view text) {
    auto range = FieldText<std::vector<double>>::parse(text);
    if (!range.empty() && (range.size() != 2 || !(range[0] < range[1])))
        throw Error(ErrorCode::Usage, "A range is two values, the lower first.", "Try -1,1.");
    return range;
}

double parseLoad(std::string_view text) {
    const double ohms = parseNumber(text);
    if (!(ohms >= 1e-9))
        throw Error(ErrorCode::Usage, "A load is a positive number of ohms.", "Try 50 or 600.");
    return ohms;
}

int parsePeakCount(std::string_view text) {
    constexpr Index maxPeakCount = 1000;
    const Index count = parseIndex(text);
    if (count < 0 || count > maxPeakCount)
        throw Error(ErrorCode::Usage, fmt::format("The number of peaks is from 0 to {}.", maxPeakCount));
    return static_cast<int>(count);
}

Index parseTermCount(std::string_view text) {
    const Index count = parseIndex(text);
    if (count < 0)
        throw Error(ErrorCode::Usage, "The number of terms cannot be negative.", "0 shows the whole signal.");
    return count;
}

} // namespace

void addViewFields(std::vector<SettingField>& fields) {
    using V = ViewSettings;
    const FieldBuilder<V> view{fields, SettingGroup::View, &Settings::view};
    view.add("view", &V::plots, choicesOf<PlotKind>(), "The plots to show, separated by commas");
    view.add("arrangement", &V::plotSet, choicesOf<PlotSet>(), "The window's plots, unless --view names them");
    view.add("focus", &V::focus, "PLOT", "The plot that has most of the window");
    view.add("linear", &V::linear, "", "Show the magnitude on a linear scale, not in dB");
    view.add("raw-order", &V::rawOrder, "", "Show bins in array order, not centred");
    view.add("colour-map", &V::colourMap, "NAME", "The colours of magnitude images");
    view.add("range-low", &V::rangeLow, "VALUE", "The bottom of the magnitude scale");
    view.add("range-high", &V::rangeHigh, "VALUE", "The top of the magnitude scale");
    view.add("position", &V::positions, "INDEX,...", "The batch member or slice to show, for each axis");
    view.add("scale", &V::scale, choicesOf<Scale>(), "What a level means; all but raw are corrected for the window");
    view.add("average", &V::average, choicesOf<Average>(), "The mean power of the segments, or each bin's maximum");
    view.add("decibels", &V::decibels, choicesOf<DecibelReference>(), "What 0 dB is: one unit, 1 V RMS, or 1 mW");
    view.add("load", &V::loadOhms, "OHMS", "The load for dBm. Default: 50", parseLoad);
    view.add("reference", &V::reference, "CHANNEL", "For cross, transfer and coherence. Default: the first");
    view.add("distortion", &V::measuresDistortion, "", "Measure THD, SNR, SINAD, SFDR and ENOB");
    view.add("band-power", &V::powerBand, "LOW,HIGH", "Measure the power between two frequencies", parsePowerBand);
    view.add("cursors", &V::cursors, "FREQUENCY[,FREQUENCY]", "Read the level at one or two frequencies", parseCursors);
    view.add("frequency-axis", &V::frequencyAxis, choicesOf<FrequencyAxis>(), "The horizontal axis of spectra");
    view.add("centre", &V::centreFrequency, "FREQUENCY", "The frequency that bin 0 stands for");
    view.add("band", &V::band, "LOW,HIGH[,LOW,HIGH]", "The frequencies to show, along x and then y", parseBand);
    view.add("unwrap", &V::unwrapPhase, "", "Unwrap the phase of traces");
    view.add("phase-origin", &V::phaseOrigin, choicesOf<PhaseOrigin>(), "The sample at which phases are shown");
    view.add("peaks", &V::peaks, "COUNT", "How many of the strongest peaks to report", parsePeakCount);
    view.add("plane", &V::plane, "ROWS,COLUMNS", "The two axes that images span");
    view.add("sum", &V::sumAxis, "AXIS", "Plot the input and the magnitudes summed along an axis");
    view.add("profile-angle", &V::profileAngle, "DEGREES", "The direction of the line profile");
    view.add("compare", &V::comparison, choicesOf<Comparison>(), "How a pinned result is shown");
    view.add("terms", &V::terms, "COUNT", "Rebuild the input plot from its lowest frequencies", parseTermCount);
    view.add("input-plot", &V::inputView, choicesOf<InputView>(), "The data, with its window, or as transformed");
    view.add("trace-name", &V::traceName, "TEXT", "This result's name in a legend");
    view.add("trace-colour", &V::traceColour, "0-7", "This result's colour");
    view.add("show-wave", &V::showWave, "", "In the window, draw the wave of the bin under the cursor on a file too");
    view.add("hide-wave", &V::hideWave, "", "In the window, do not draw the wave of the bin under the cursor");
    view.add("filter-view", &V::filterPlots, choicesOf<FilterPlotKind>(), "The plots of the Filter page");
    view.add("input-range", &V::inputRange, "LOW,HIGH", "The values that the input plot spans", parseValueRange);
    view.add("phase-range", &V::phaseRange, "LOW,HIGH", "The degrees that an unwrapped phase spans", parseValueRange);
    view.add("input-span", &V::inputSpan, "LOW,HIGH[,LOW,HIGH]", "The part of the input to show", parseBand);
    view.add("repeat", &V::showsRepeat, "", "Draw the input repeating, as the transform takes it to");
    view.add("continuous", &V::showsContinuous, "", "Draw a generated wave between its samples");
    view.add("reconstruct", &V::reconstruction, choicesOf<Reconstruction>(), "Draw a curve from the samples alone");
    view.add("energy", &V::measuresEnergy, "", "Sum the energy of the samples and of the bins");
    view.add("drag-bins", &V::dragsBins, "", "In the window, set a bin by dragging its magnitude or phase");
    view.add("hide-handles", &V::hideHandles, "", "In the window, draw no handles on the plots");
    view.add("plain", &V::isPlain, "", "Leave out notes such as the resolution bandwidth");
    view.add("winding", &V::windingFrequency, "FREQUENCY", "The frequency at which the signal is wound");
    view.add("phasor-time", &V::phasorTime, "0-1", "How far through the signal the phasors have turned");
    view.add("stage", &V::stage, "COUNT", "How many stages of the butterfly network are done");
    view.add("bin", &V::litBin, "INDEX", "The output that the matrix and the butterfly network light up");
}

} // namespace fftx
