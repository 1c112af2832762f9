#include "formats/Channels.h"

#include "core/DTypes.h"
#include "core/Parallel.h"
#include "core/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

namespace fftx {
namespace {

Array oneChannel(const Array& values, int axis, Index channel) {
    Layout layout = values.layout();
    layout.offset += channel * layout.strides[axis];
    layout.shape.erase(layout.shape.begin() + axis);
    layout.strides.erase(layout.strides.begin() + axis);
    return values.viewed(layout);
}

template <class Real>
Array lumaOf(const Array& values, int axis) {
    Array luma = oneChannel(values, axis, 0).copy(dtypeOf<Real>());
    const Array green = oneChannel(values, axis, 1).copy(dtypeOf<Real>());
    const Array blue = oneChannel(values, axis, 2).copy(dtypeOf<Real>());
    Real* y = luma.data<Real>();
    const Real* g = green.data<Real>();
    const Real* b = blue.data<Real>();
    parallelFor(luma.size(), 1, [=](Index begin, Index end) {
        for (Index i = begin; i < end; ++i)
            y[i] = Real(0.2126 * y[i] + 0.7152 * g[i] + 0.0722 * b[i]);
    });
    return luma;
}

} // namespace

std::size_t indexOfLabel(const std::vector<std::string>& names, std::string_view text, std::string_view noun) {
    text = trimmed(text);
    std::size_t index = 0;
    const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), index);
    if (status == std::errc() && end == text.data() + text.size() && index < names.size())
        return index;
    if (const auto exact = std::find(names.begin(), names.end(), text); exact != names.end())
        return exact - names.begin();

    const std::string wanted = lowercase(text);
    const auto bare = [](std::string_view name) { return trimmed(name.substr(0, name.find_first_of("(["))); };
    std::vector<std::size_t> matches;
    std::vector<std::string> choices;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string name = lowercase(names[i]);
        const bool isInitial = wanted.size() == 1 && name.starts_with(wanted);
        if (!wanted.empty() && (name == wanted || bare(name) == wanted || name == bare(wanted) || isInitial))
            matches.push_back(i);
        if (i < 16)
            choices.push_back(fmt::format("{} ({})", i, names[i]));
    }
    // A sensitivity changes the unit in a channel's name.
    for (std::size_t i = 0, found = matches.size(); i < names.size() && found == 0 && noun == "channel"; ++i) {
        if (!bare(wanted).empty() && bare(lowercase(names[i])) == bare(wanted))
            matches.push_back(i);
    }
    if (matches.size() == 1)
        return matches.front();
    throw Error(ErrorCode::Usage,
                fmt::format("There is {} {} \"{}\".", matches.empty() ? "no" : "more than one", noun, text),
                fmt::format("Choose from {}{}.", fmt::join(choices, ", "),
                            choices.size() < names.size() ? fmt::format(" and so on to {}", names.size() - 1) : ""));
}

bool namesChannels(std::string_view text) {
    return !trimmed(text).empty() && lowercase(trimmed(text)) != "all";
}

ChannelChoice chooseChannels(const SourceInfo& info, std::string_view text, bool wantsDouble) {
    const std::string word = lowercase(trimmed(text));
    if (info.isColour && (word.empty() || word == "luma"))
        return {{}, true, wantsDouble};
    if (word.empty() || word == "all")
        return {};
    if (info.channelAxis < 0) {
        // Data with no channel axis is its own first channel, and a grey image its own luma.
        const bool namesTheColumn =
            std::any_of(info.columns.begin(), info.columns.end(), [&](const ColumnInfo& column) {
                return column.role == ColumnRole::Values && lowercase(column.name) == word;
            });
        if (word == "0" || word == "luma" || namesTheColumn)
            return {};
        throw Error(ErrorCode::Usage, fmt::format("The data has no channels to choose \"{}\" from.", text),
                    "Leave the channel unset, or take part of an axis with a slice (--slice).");
    }

    const std::vector<std::string>& labels = info.axes[info.channelAxis].labels;
    const bool isOneLabel = std::count(labels.begin(), labels.end(), text) > 0;
    ChannelChoice choice;
    for (const std::string_view part : isOneLabel ? std::vector{text} : split(text, ','))
        choice.channels.push_back(Index(indexOfLabel(labels, part, "channel")));
    return choice;
}

Array channelValues(const Array& values, int channelAxis, const ChannelChoice& choice) {
    if (choice.isLuma)
        return choice.isDouble || precisionOf(values.dtype()) != Precision::Single ? lumaOf<double>(values, channelAxis)
                                                                                   : lumaOf<float>(values, channelAxis);
    if (choice.channels.empty())
        return values;
    if (choice.channels.size() == 1)
        return oneChannel(values, channelAxis, choice.channels.front()).copy(values.dtype());

    Shape shape = values.shape();
    shape[channelAxis] = Index(choice.channels.size());
    Array chosen = Array::uninitialized(values.dtype(), shape);
    for (Index i = 0; i < shape[channelAxis]; ++i)
        oneChannel(values, channelAxis, choice.channels[i]).copyTo(oneChannel(chosen, channelAxis, i));
    return chosen;
}

void describeChannels(Dataset& data, const SourceInfo& info, const ChannelChoice& choice) {
    if (!choice.isLuma && choice.channels.empty()) {
        data.channelUnits = info.channelUnits;
        return;
    }
    std::vector<std::string> labels;
    std::vector<std::string> units;
    for (const Index channel : choice.channels) {
        labels.push_back(info.axes[info.channelAxis].labels[channel]);
        units.push_back(info.channelUnits.empty() ? info.unit : info.channelUnits[channel]);
    }
    if (!units.empty() && std::count(units.begin(), units.end(), units.front()) == std::ssize(units))
        data.unit = units.front();
    else
        data.channelUnits = units;
    if (labels.size() > 1) {
        data.axes[info.channelAxis].labels = labels;
        return;
    }
    data.axes.erase(data.axes.begin() + info.channelAxis);
    data.channelAxis = -1;
}

} // namespace fftx
