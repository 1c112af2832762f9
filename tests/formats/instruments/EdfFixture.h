#pragma once

#include "FixtureBytes.h"

#include <fmt/format.h>

#include <functional>

namespace fftx::fixture {

struct EdfChannel {
    std::string label = "EEG Fz";
    int samples = 4;
    std::string unit = "uV";
    /// The physical and the digital least and greatest: one step is 0.5.
    std::vector<std::string> ranges{"-50", "50", "-100", "100"};
};

/// Each channel counts its samples from 100 times its index. With `starts`, the file is discontinuous.
struct Edf {
    std::vector<EdfChannel> channels{{}};
    int records = 3;
    std::string statedRecords = "3";
    std::string duration = "0.5";
    std::string date = "01.02.24";
    std::vector<std::string> starts;

    std::string bytes() const {
        std::vector<EdfChannel> all = channels;
        if (!starts.empty())
            all.push_back({"EDF Annotations", 16, ""});
        std::string text;
        const auto put = [&](std::string field, std::size_t width) {
            field.resize(width, ' ');
            text += field;
        };
        const auto putEach = [&](const auto& field, std::size_t width) {
            for (const EdfChannel& channel : all)
                put(std::invoke(field, channel), width);
        };
        put("0", 8);
        put(plantedName + " M\xFCller 02-AUG-1951", 80);
        put("Startdate X " + plantedName, 80);
        put(date, 8);
        put("10.20.30", 8);
        put(std::to_string(256 * (all.size() + 1)), 8);
        put(starts.empty() ? "" : "EDF+D", 44);
        put(statedRecords, 8);
        put(duration, 8);
        put(std::to_string(all.size()), 4);
        putEach(&EdfChannel::label, 16);
        putEach([](const EdfChannel&) { return plantedName; }, 80);
        putEach(&EdfChannel::unit, 8);
        for (int i = 0; i < 4; ++i)
            putEach([i](const EdfChannel& channel) { return channel.ranges[i]; }, 8);
        putEach([](const EdfChannel&) { return plantedName; }, 80);
        putEach([](const EdfChannel& channel) { return std::to_string(channel.samples); }, 8);
        put("", 32 * all.size());
        for (int record = 0; record < records; ++record) {
            for (int index = 0; index < std::ssize(channels); ++index) {
                for (int i = 0; i < channels[index].samples; ++i)
                    text += packed<std::int16_t>({std::int16_t(100 * index + record * channels[index].samples + i)});
            }
            if (!starts.empty())
                text += (fmt::format("{}\x14\x14{}\x14", starts[record], plantedName) + std::string(32, '\0'))
                            .substr(0, 32);
        }
        return text;
    }
};

} // namespace fftx::fixture
