#pragma once

#include "live/FileOrigins.h"

#include <QFile>

#include <array>
#include <cmath>
#include <numbers>

#include <fcntl.h>
#include <unistd.h>

namespace fftx {

/// A real pipe, which the test writes to.
class FedPipe {
public:
    FedPipe() {
        std::array<int, 2> ends{};
        if (pipe(ends.data()) != 0)
            throw std::runtime_error("No pipe could be made.");
        for (const int end : ends)
            fcntl(end, F_SETFD, FD_CLOEXEC);
        m_origin = pipeOrigin(ends[0], "Standard input");
        m_writer.open(ends[1], QIODevice::WriteOnly | QIODevice::Unbuffered, QFile::AutoCloseHandle);
    }

    LiveOrigin takeOrigin() { return std::exchange(m_origin, {}); }
    /// Blocks while the pipe is full.
    void write(std::string_view bytes) { m_written += m_writer.write(bytes.data(), std::ssize(bytes)); }
    Index written() const { return m_written; }
    void close() { m_writer.close(); }

private:
    LiveOrigin m_origin;
    QFile m_writer;
    Index m_written = 0;
};

/// Samples of `amplitude * cos(2 pi cycles n)`, from `first` on, as float32.
inline std::string cosineBytes(double cycles, double amplitude, Index count, Index first = 0) {
    std::vector<float> samples(count);
    for (Index n = 0; n < count; ++n)
        samples[n] = float(amplitude * std::cos(2 * std::numbers::pi * cycles * double(first + n)));
    return {reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(float)};
}

/// As a recorder writes it before it knows the length. Codec 1 is integers, and 3 floats.
inline std::string waveHeaderBytes(int codec, int bits, int channels, int rateHz, std::uint32_t stated = 0x80000000) {
    const auto number = [](std::uint32_t value, int bytes) {
        std::string digits;
        for (; bytes > 0; --bytes, value >>= 8)
            digits += char(value & 0xFF);
        return digits;
    };
    return "RIFF" + number(stated + 36, 4) + "WAVEfmt " + number(16, 4) + number(codec, 2) + number(channels, 2) +
           number(rateHz, 4) + number(rateHz * channels * bits / 8, 4) + number(channels * bits / 8, 2) +
           number(bits, 2) + "data" + number(stated, 4);
}

} // namespace fftx
