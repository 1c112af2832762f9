#include "formats/instruments/DicomValues.h"

#include "core/DTypes.h"

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// A segment lists its entries, ramps to a value, or repeats earlier segments. Empty if it is malformed.
std::vector<std::uint16_t> expandedSegments(const std::vector<std::uint16_t>& words, std::size_t length) {
    std::vector<std::uint16_t> entries;
    // Returns where the next segment starts, or 0.
    const auto expand = [&](std::size_t at) -> std::size_t {
        const std::size_t count = at + 2 < words.size() ? words[at + 1] : 0;
        if (count > 0 && words[at] == 0 && at + 2 + count <= words.size()) {
            entries.insert(entries.end(), words.data() + at + 2, words.data() + at + 2 + count);
            return at + 2 + count;
        }
        if (count == 0 || words[at] != 1 || entries.empty())
            return 0;
        const double from = entries.back();
        for (std::size_t i = 1; i <= count; ++i)
            entries.push_back(std::uint16_t(std::lround(std::lerp(from, words[at + 2], double(i) / double(count)))));
        return at + 3;
    };
    for (std::size_t at = 0; entries.size() < length;) {
        if (at + 3 < words.size() && words[at] == 2) {
            std::size_t earlier = (words[at + 2] + (std::size_t(words[at + 3]) << 16)) / 2;
            for (int left = words[at + 1]; left > 0 && entries.size() < length; --left) {
                earlier = expand(earlier);
                if (earlier == 0)
                    return {};
            }
            at += 4;
        } else if (at = expand(at); at == 0) {
            return {};
        }
    }
    return entries;
}

DicomLookup dicomLookup(const DicomFile& file, const DicomFrames& frames, const DicomItem& item,
                        const DcmTagKey& descriptorTag, const DcmTagKey& dataTag, const DcmTagKey& segmentsTag = {}) {
    const std::vector<std::uint16_t> descriptor = item.words(descriptorTag);
    if (descriptor.size() != 3)
        throw file.file().damaged("its lookup table is not described");
    const std::size_t length = descriptor[0] == 0 ? 65536 : descriptor[0];
    DicomLookup lookup{frames.storedNumber(descriptor[1]),
                       item.has(dataTag) ? item.words(dataTag) : expandedSegments(item.words(segmentsTag), length)};
    // Entries of 8 bits come either two to a word, or one.
    if (descriptor[2] == 8 && lookup.entries.size() < length) {
        lookup.entries.clear();
        for (const char byte : item.bytes(dataTag))
            lookup.entries.push_back(std::uint8_t(byte));
    }
    if (lookup.entries.size() < length)
        throw file.file().damaged("its lookup table is incomplete");
    lookup.entries.resize(length);
    return lookup;
}

/// These fields may hold any text, so only the standard's terms count.
std::string dicomUnit(std::string_view term) {
    constexpr auto units = std::to_array<std::pair<std::string_view, std::string_view>>({{"HU", "HU"},
                                                                                         {"OD", "OD/1000"},
                                                                                         {"MGML", "mg/ml"},
                                                                                         {"PCT", "%"},
                                                                                         {"BQML", "Bq/ml"},
                                                                                         {"CNTS", "counts"},
                                                                                         {"CPS", "counts/s"},
                                                                                         {"GML", "g/ml"},
                                                                                         {"1CM", "1/cm"},
                                                                                         {"GY", "Gy"}});
    const auto found = std::ranges::find_if(units, [&](const auto& unit) { return unit.first == term; });
    return found == units.end() ? "" : std::string(found->second);
}

std::string rescaledUnit(const DicomFile& file) {
    const DicomItem data = file.data();
    const DicomItem rescale = file.holderOf(DCM_RescaleSlope, DCM_PixelValueTransformationSequence, 0);
    const std::string type = rescale.text(DCM_RescaleType);
    // Classic CT images name their unit only if it is another.
    if (type.empty() && data.text(DCM_Modality) == "CT" && rescale.has(DCM_RescaleIntercept) &&
        data.text(DCM_ImageType).find("LOCALIZER") == std::string::npos)
        return "HU";
    for (const std::string& term : {type, data.text(DCM_Units), data.text(DCM_DoseUnits)}) {
        if (std::string unit = dicomUnit(term); !unit.empty())
            return unit;
    }
    return {};
}

} // namespace

DicomValues::DicomValues(const DicomFile& file, const DicomFrames& frames) : packings(1) {
    const DicomItem data = file.data();
    if (frames.shape()[2] > 1)
        return;
    const bool canLookUp = frames.dtype() <= DType::Int16;
    if (canLookUp && data.text(DCM_PhotometricInterpretation) == "PALETTE COLOR") {
        for (Uint16 colour = 0; colour < 3; ++colour) {
            const auto tag = [&](const DcmTagKey& red) { return DcmTagKey(red.getGroup(), red.getElement() + colour); };
            lookups.push_back(dicomLookup(file, frames, data, tag(DCM_RedPaletteColorLookupTableDescriptor),
                                          tag(DCM_RedPaletteColorLookupTableData),
                                          tag(DCM_SegmentedRedPaletteColorLookupTableData)));
        }
        return;
    }
    if (const DicomItem table = data.first(DCM_ModalityLUTSequence); canLookUp && table.has(DCM_LUTData)) {
        lookups.push_back(dicomLookup(file, frames, table, DCM_LUTDescriptor, DCM_LUTData));
        unit = dicomUnit(table.text(DCM_ModalityLUTType));
        return;
    }

    std::vector<double> missing;
    if (isFloating(frames.dtype())) {
        missing = data.numbers(frames.dtype() == DType::Float32 ? DCM_FloatPixelPaddingValue
                                                                : DCM_DoubleFloatPixelPaddingValue);
        missing.resize(std::min<std::size_t>(missing.size(), 1));
    } else if (const auto padding = data.words(DCM_PixelPaddingValue); !padding.empty() && !file.isLossy()) {
        // After lossy compression, it is chance which pixels still have that value.
        const auto limit = data.words(DCM_PixelPaddingRangeLimit);
        const int one = frames.storedNumber(padding[0]);
        const int other = limit.empty() ? one : frames.storedNumber(limit[0]);
        missing.push_back(std::min(one, other));
        if (one != other)
            paddingRange = {std::min(one, other), std::max(one, other)};
    }

    packings.clear();
    for (Index frame = 0; frame < (data.has(DCM_PerFrameFunctionalGroupsSequence) ? frames.count() : 1); ++frame) {
        const DicomItem rescale = file.holderOf(DCM_RescaleSlope, DCM_PixelValueTransformationSequence, frame);
        const double slope = data.number(DCM_DoseGridScaling).value_or(rescale.number(DCM_RescaleSlope).value_or(1));
        packings.push_back({slope == 0 ? 1 : slope, rescale.number(DCM_RescaleIntercept).value_or(0), missing});
    }
    unit = rescaledUnit(file);
}

} // namespace fftx
