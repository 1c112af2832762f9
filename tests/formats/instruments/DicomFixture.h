#pragma once

#include "FixtureBytes.h"

#include <map>

namespace fftx::fixture {

struct DicomElement;
/// By tag, written as 0xGGGGEEEE.
using DicomSet = std::map<std::uint32_t, DicomElement>;

struct DicomElement {
    std::string type;
    /// Numbers are little-endian.
    std::string value;
    std::vector<DicomSet> items;
    /// Of compressed pixels.
    std::vector<std::string> fragments;
};

inline DicomElement dicomWords(const std::vector<std::uint16_t>& words) {
    return {"US", packed(words)};
}

inline DicomElement dicomSequence(std::vector<DicomSet> items) {
    return {"SQ", "", std::move(items)};
}

/// By default 2 x 3 counting 16-bit pixels.
struct Dicom {
    std::string syntax = "1.2.840.10008.1.2.1";
    DicomSet data{{0x00080016, {"UI", "1.2.840.10008.5.1.4.1.1.7"}},
                  {0x00080060, {"CS", "OT"}},
                  {0x0008103E, {"LO", plantedName}},
                  {0x00081070, {"PN", plantedName}},
                  {0x00100010, {"PN", plantedName}},
                  {0x00100020, {"LO", plantedName}},
                  {0x00280002, dicomWords({1})},
                  {0x00280004, {"CS", "MONOCHROME2"}},
                  {0x00280010, dicomWords({2})},
                  {0x00280011, dicomWords({3})},
                  {0x00280100, dicomWords({16})},
                  {0x7FE00010, {"OW", counting<std::uint16_t>(6)}}};

    Dicom with(const DicomSet& changes) const {
        Dicom changed = *this;
        for (const auto& [tag, element] : changes)
            changed.data[tag] = element;
        return changed;
    }

    Dicom withFrames(int frames) const {
        return with(
            {{0x00280008, {"IS", std::to_string(frames)}}, {0x7FE00010, {"OW", counting<std::uint16_t>(6 * frames)}}});
    }

    /// `number` ends the identifier of the transfer syntax: "4.70".
    Dicom compressed(const std::string& number, const std::vector<std::string>& fragments) const {
        Dicom changed = with({{0x7FE00010, {"OB", "", {}, fragments}}});
        changed.syntax = "1.2.840.10008.1.2." + number;
        return changed;
    }

    std::string bytes() const { return std::string(128, '\0') + "DICM" + meta() + encoded(data); }

    std::string meta() const {
        const std::string rest = Dicom().encoded({{0x00020010, {"UI", syntax}}});
        return Dicom().encoded({{0x00020000, {"UL", packed<std::uint32_t>({std::uint32_t(rest.size())})}}}) + rest;
    }

    bool isBig() const { return syntax == "1.2.840.10008.1.2.2"; }

    std::string start(std::uint32_t tag, const std::string& type, std::size_t length) const {
        const std::string name = packed<std::uint16_t>({std::uint16_t(tag >> 16), std::uint16_t(tag)}, isBig());
        const std::string longLength = packed<std::uint32_t>({std::uint32_t(length)}, isBig());
        if (type.empty() || syntax == "1.2.840.10008.1.2")
            return name + longLength;
        if (type == "SQ" || type[0] == 'O')
            return name + type + std::string(2, '\0') + longLength;
        return name + type + packed<std::uint16_t>({std::uint16_t(length)}, isBig());
    }

    std::string encoded(const DicomSet& set) const {
        std::string all;
        const auto item = [&](std::string body) {
            body.resize((body.size() + 1) / 2 * 2);
            return start(0xFFFEE000, "", body.size()) + body;
        };
        for (const auto& [tag, element] : set) {
            std::string value = element.value;
            value.resize((value.size() + 1) / 2 * 2, element.type == "UI" || element.type == "OB" ? '\0' : ' ');
            for (std::size_t i = 0; isBig() && (element.type == "US" || element.type == "OW") && i < value.size();
                 i += 2)
                std::swap(value[i], value[i + 1]);
            for (const DicomSet& member : element.items)
                value += item(encoded(member));
            for (const std::string& fragment : element.fragments)
                value += item(fragment);
            if (element.fragments.empty())
                all += start(tag, element.type, value.size()) + value;
            else
                all += start(tag, element.type, 0xFFFFFFFF) + item("") + value + start(0xFFFEE0DD, "", 0);
        }
        return all;
    }
};

/// An enhanced object whose frames lie at these depths. Frame i has the slope i + 1.
inline Dicom enhancedDicom(const std::vector<double>& depths) {
    std::vector<DicomSet> frames;
    frames.reserve(depths.size());
    for (const double depth : depths)
        frames.push_back(
            {{0x00209111,
              dicomSequence({{{0x00189151, {"DT", "20240102095959." + std::to_string(2 * frames.size())}}}})},
             {0x00209113, dicomSequence({{{0x00200032, {"DS", "5\\7\\" + std::to_string(depth)}}}})},
             {0x00289145, dicomSequence({{{0x00281052, {"DS", "0"}},
                                          {0x00281053, {"DS", std::to_string(frames.size() + 1)}},
                                          {0x00281054, {"LO", "HU"}}}})}});
    return Dicom()
        .withFrames(int(depths.size()))
        .with({{0x52009229, dicomSequence({{{0x00289110, dicomSequence({{{0x00280030, {"DS", "0.5\\0.25"}}}})}}})},
               {0x52009230, dicomSequence(frames)}});
}

/// One row of the picture. The units are DICOM's codes.
inline DicomSet ultrasoundRegion(std::uint32_t row, std::uint16_t xUnit, double xStep) {
    const auto whole = [](std::uint32_t value) { return DicomElement{"UL", packed<std::uint32_t>({value})}; };
    return {{0x00186018, whole(0)},
            {0x0018601A, whole(row)},
            {0x0018601C, whole(2)},
            {0x0018601E, whole(row)},
            {0x00186024, dicomWords({xUnit})},
            {0x00186026, dicomWords({3})},
            {0x0018602C, {"FD", packed<double>({xStep})}},
            {0x0018602E, {"FD", packed<double>({0.02})}}};
}

/// Red and green are listed; blue is one entry, and then a ramp to 500.
inline Dicom paletteDicom() {
    const DicomElement descriptor = dicomWords({6, 0, 16});
    return Dicom().with({{0x00280004, {"CS", "PALETTE COLOR"}},
                         {0x00281101, descriptor},
                         {0x00281102, dicomWords({2, 2, 16})},
                         {0x00281103, descriptor},
                         {0x00281201, {"OW", packed<std::uint16_t>({9, 8, 7, 6, 5, 4})}},
                         {0x00281202, {"OW", packed<std::uint16_t>({20, 30})}},
                         {0x00281223, {"OW", packed<std::uint16_t>({0, 1, 0, 1, 5, 500})}}});
}

/// 256 to 261: a run of high bytes, then the low ones as they are.
inline std::string rleFrame() {
    std::string header = packed<std::uint32_t>({2, 64, 66});
    header.resize(64);
    return header + "\xFB\x01\x05" + counting<std::uint8_t>(6);
}

/// 2 x 3 pixels of 12 bits, each predicted from the one before it. Every size of difference has a code of 5 bits.
inline std::string losslessJpegFrame(const std::vector<int>& pixels) {
    std::string bits;
    const auto put = [&](int value, int count) {
        while (count-- > 0)
            bits += value >> count & 1 ? '1' : '0';
    };
    for (int i = 0; i < 6; ++i) {
        const int difference = pixels[i] - (i == 0 ? 2048 : pixels[i == 3 ? 0 : i - 1]);
        const int size = int(std::bit_width(unsigned(std::abs(difference))));
        put(size, 5);
        put(difference < 0 ? difference + (1 << size) - 1 : difference, size);
    }
    bits.resize((bits.size() + 7) / 8 * 8, '1');
    using Bytes = std::vector<std::uint8_t>;
    std::string frame = packed(Bytes{0xFF, 0xD8, 0xFF, 0xC3, 0, 11, 12, 0, 2, 0, 3, 1, 1, 0x11, 0}) +
                        packed(Bytes{0xFF, 0xC4, 0, 36, 0, 0, 0, 0, 0, 17}) + std::string(11, '\0') +
                        counting<std::uint8_t>(17) + packed(Bytes{0xFF, 0xDA, 0, 8, 1, 1, 0, 1, 0, 0});
    for (std::size_t at = 0; at < bits.size(); at += 8) {
        frame += char(std::stoi(bits.substr(at, 8), nullptr, 2));
        if (frame.back() == '\xFF')
            frame += '\0';
    }
    return frame + "\xFF\xD9";
}

} // namespace fftx::fixture
