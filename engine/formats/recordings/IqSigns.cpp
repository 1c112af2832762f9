#include "formats/recordings/IqSigns.h"

#include "formats/recordings/RadioName.h"

#include <QRegularExpression>
#include <QtEndian>
#include <fmt/format.h>

#include <cmath>

namespace fftx {
namespace {

/// SpectraVue, and those that follow it, put the times of start and stop before it. The rate comes next.
constexpr std::size_t centreInAuxi = 32;
constexpr std::size_t auxiBytes = 164;

double centreInRadioChunk(const std::string& name, std::string contents) {
    const std::size_t offset = name == "rcvr" ? 0 : centreInAuxi;
    const double binary = contents.size() < offset + 4 ? 0 : qFromLittleEndian<quint32>(&contents[offset]);
    // SDR Console writes XML instead, mostly in UTF-16.
    std::erase(contents, '\0');
    if (contents.find("<?xml") == std::string::npos && contents.find("<SDR-XML") == std::string::npos)
        return binary;
    static const QRegularExpression attribute(R"(RadioCenterFreq\s*=\s*["'](\d{1,15}(\.\d+)?)["'])");
    return attribute.match(QString::fromLatin1(contents.data(), std::ssize(contents))).captured(1).toDouble();
}

} // namespace

IqSigns iqSignsOf(const std::string& fileName, const SoundLayout& layout, double rate) {
    const RadioName name = parseRadioName(fileName);
    IqSigns signs;
    if (name.saysIq)
        signs.evidence = "the file's name";
    // In a name that a person chose, a lower frequency is a tone or the rate.
    if (name.centre > rate || (name.isDated && (name.saysIq || !layout.radioChunks.empty()))) {
        signs.centre = name.centre;
        signs.centreEvidence = "the file's name";
    }
    for (const auto& [chunk, contents] : layout.radioChunks) {
        // Some programs put the same chunks in the sound that they demodulate.
        if (!name.saysAudio)
            signs.evidence = fmt::format("the {} chunk", chunk);
        const double centre = centreInRadioChunk(chunk, contents);
        const bool hasOverflowed = signs.centre >= 0x1p32 && centre < 0x1p32;
        if (centre > 0 && !hasOverflowed) {
            signs.centre = centre;
            signs.centreEvidence = fmt::format("the {} chunk", chunk);
        }
    }
    return signs;
}

std::string auxiChunkFor(double centreHz, int rateHz) {
    // More programs read the binary form, but it holds only whole hertz below 4.3 GHz.
    const double whole = std::round(centreHz);
    if (whole >= 0x1p32 || std::abs(centreHz - whole) > 1e-6)
        return fmt::format(
            R"(<?xml version="1.0"?><SDR-XML-Root><Definition RadioCenterFreq="{:.6f}" SampleRate="{}"/>)"
            "</SDR-XML-Root>",
            centreHz, rateHz);
    std::string chunk(auxiBytes, '\0');
    qToLittleEndian(quint32(whole), &chunk[centreInAuxi]);
    qToLittleEndian(quint32(rateHz), &chunk[centreInAuxi + 4]);
    return chunk;
}

} // namespace fftx
