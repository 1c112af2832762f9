#include "documents/Readable.h"

#include "core/Text.h"
#include "pipeline/Overview.h"

#include <algorithm>
#include <bit>

namespace fftx {
namespace {

constexpr int labelledPeaks = 5;
/// A lattice's spots come in twos, fours and sixes.
constexpr int labelledSpots = 6;

/// Enough segments for a spectrogram, each long enough to resolve a voice.
Index segmentForLength(Index length) {
    return std::clamp<Index>(static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(length / 64))), 256, 4096);
}

void dropPlotsIf(ViewSettings& view, const std::function<bool(PlotKind)>& isUnfit) {
    std::erase_if(view.plots, isUnfit);
    if (view.focus && isUnfit(*view.focus))
        view.focus.reset();
}

void dropPlotsOfSegments(ViewSettings& view) {
    dropPlotsIf(view, [](PlotKind kind) { return kind == PlotKind::Spectrogram || kind == PlotKind::Coherence; });
    if (view.plotSet == PlotSet::Time)
        view.plotSet = PlotSet::Automatic;
}

bool namesChannelOf(const std::string& name, const DataCharacter& data) {
    for (std::size_t i = 0; i < data.channels.size(); ++i) {
        if (name == std::to_string(i) || lowercase(name) == lowercase(data.channels[i]))
            return true;
    }
    return false;
}

/// Keeps what the user chose in place of the earlier file's readable settings.
void keepChoices(Settings& settings, const DataCharacter& data, const EarlierFile& earlier) {
    const Settings& chosen = earlier.settings;
    Settings offered = chosen;
    // A range that was selected there was measured as the whole was.
    offered.prepare.slice.clear();
    makeReadable(offered, earlier.data);
    const bool isPlainByChoice = isPlainTransform(chosen) && !isPlainTransform(offered);
    const auto keep = [&](auto group, auto field) {
        if (isPlainByChoice || chosen.*group.*field != offered.*group.*field)
            settings.*group.*field = chosen.*group.*field;
    };
    keep(&Settings::prepare, &PrepareSettings::detrend);
    keep(&Settings::prepare, &PrepareSettings::window);
    keep(&Settings::view, &ViewSettings::scale);
    keep(&Settings::view, &ViewSettings::peaks);

    const bool areSegmentsWanted = isPlainByChoice || chosen.prepare.segment != offered.prepare.segment ||
                                   chosen.prepare.overlap || needsReference(chosen.view.scale.value_or(Scale::Raw));
    if (areSegmentsWanted && chosen.prepare.segment <= data.length)
        std::tie(settings.prepare.segment, settings.prepare.overlap) =
            std::tie(chosen.prepare.segment, chosen.prepare.overlap);
    settings.view.plots = chosen.view.plots;
    if (data.kind == DataKind::Signal)
        settings.view.band = chosen.view.band;
}

void dropWhatDoesNotFit(Settings& settings, const DataCharacter& data, const DataCharacter& earlier) {
    ViewSettings& view = settings.view;
    const auto isOutside = [&](double frequency) {
        return data.frequencyUnit != earlier.frequencyUnit || frequency < data.lowestFrequency ||
               frequency > data.highestFrequency;
    };
    std::erase_if(view.cursors, isOutside);
    for (std::vector<double>* band : {&view.powerBand, &view.band}) {
        if (std::ranges::any_of(*band, isOutside))
            band->clear();
    }

    const bool hasPair = data.channels.size() > 1;
    if (!hasPair || !namesChannelOf(view.reference, data))
        view.reference.clear();
    if (!hasPair)
        dropPlotsIf(view, [](PlotKind kind) { return kind == PlotKind::Coherence; });
    if (!hasPair && needsReference(view.scale.value_or(Scale::Raw)))
        view.scale = Scale::Amplitude;
    if (data.isHuge)
        dropPlotsIf(view, std::not_fn(isShownOfFolds));
    else if (settings.prepare.segment == 0)
        dropPlotsOfSegments(view);
}

/// Only what is a matter of taste stays.
void forgetLookAtOtherData(Settings& settings) {
    const ViewSettings& view = settings.view;
    settings.view = {.rawOrder = view.rawOrder,
                     .colourMap = view.colourMap,
                     .loadOhms = view.loadOhms,
                     .comparison = view.comparison,
                     .hideWave = view.hideWave,
                     .showWave = view.showWave,
                     .traceColour = view.traceColour};
    if (!settings.filter.isPrepared)
        settings.prepare = {};
}

} // namespace

bool isPlainTransform(const Settings& settings) {
    const PrepareSettings& prepare = settings.prepare;
    return prepare.detrend == Detrend::None && prepare.window.kind == WindowKind::None && prepare.segment == 0 &&
           settings.view.scale.value_or(Scale::Raw) == Scale::Raw;
}

void makePlain(Settings& settings) {
    PrepareSettings& prepare = settings.prepare;
    prepare.detrend = Detrend::None;
    prepare.window = {};
    if (std::exchange(prepare.segment, 0) != 0)
        dropPlotsOfSegments(settings.view);
    prepare.overlap.reset();
    settings.view.scale.reset();
    settings.view.decibels = DecibelReference::Unit;
    settings.view.peaks = 0;
}

void makeReadable(Settings& settings, const DataCharacter& data) {
    PrepareSettings& prepare = settings.prepare;
    ViewSettings& view = settings.view;
    const PrepareSettings before = prepare;
    std::tie(prepare.detrend, prepare.window, prepare.segment) = std::tuple(Detrend::None, WindowSpec(), 0);
    view.scale.reset();
    view.peaks = 0;

    // A spectrum on its way back, and the input of the user's own code, are no measurements to tidy up.
    const TransformSettings& transform = settings.transform;
    if (data.kind == DataKind::Other || transform.inverse || transform.kind == Kind::C2R || transform.length ||
        transform.hasCustomCode())
        return;
    // The centre of a radio's band may hold a carrier, and a complex image may be a spectrum.
    const bool mayDetrend = !data.isComplex && !data.hasHugeCounts;
    if (data.kind == DataKind::Signal) {
        // Whoever names a part of a file wants one transform of it.
        const bool namesPart = !prepare.slice.empty() || settings.source.excerptLength.value_or(0) > 0;
        // A transient rests on its baseline, which its mean is not.
        prepare.detrend = mayDetrend && !data.isTransient ? Detrend::Mean : Detrend::None;
        prepare.window = {data.isTransient ? WindowKind::None : WindowKind::Hann};
        if (data.isLong && (!namesPart || data.isHuge) && prepare.pad.mode != PadMode::Lengths)
            prepare.segment = segmentForLength(data.length);
        // A segment's own mean is mostly a part of a cycle, and taking that out would put a false line at zero.
        if (prepare.segment != 0 && !data.hasOffset)
            prepare.detrend = Detrend::None;
        view.scale = Scale::Amplitude;
        view.peaks = labelledPeaks;
    } else {
        prepare.detrend = mayDetrend ? Detrend::Smooth : Detrend::None;
        view.peaks = data.hasSpots ? labelledSpots : 0;
    }
    if (prepare.overlap >= prepare.segment)
        prepare.overlap.reset();
    // They would change what the filter gives.
    if (settings.filter.isPrepared)
        std::tie(prepare.detrend, prepare.window) = std::tie(before.detrend, before.window);
}

void makeReadable(Settings& settings, const Draft& draft) {
    if (draft.job)
        makeReadable(settings, characterOf(*draft.job));
}

void chooseOpeningSettings(Settings& settings, const DataCharacter& data, const std::optional<EarlierFile>& earlier,
                           const SettingTexts& named) {
    const auto applyNamed = [&] {
        for (const auto& [name, text] : named) {
            if (const SettingField& field = settingField(name); field.get(settings) != text)
                field.set(settings, text);
        }
    };
    const bool isSameKind = earlier && earlier->data.kind == data.kind;
    if (!isSameKind)
        forgetLookAtOtherData(settings);
    // Twice, as padding and a slice bear on what is readable.
    applyNamed();
    makeReadable(settings, data);
    if (isSameKind) {
        keepChoices(settings, data, *earlier);
        dropWhatDoesNotFit(settings, data, earlier->data);
    }
    applyNamed();

    // The segments that were chosen here give way to named settings that rule them out.
    PrepareSettings& prepare = settings.prepare;
    const bool areRuledOut =
        prepare.detrend == Detrend::Smooth || prepare.overlap >= prepare.segment || settings.view.terms > 0;
    if (areRuledOut && std::ranges::count(named, "segment", &SettingTexts::value_type::first) == 0)
        prepare.segment = 0;
}

} // namespace fftx
