#include "documents/TraceNames.h"

#include "documents/PinnedResult.h"
#include "documents/SettingWords.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace fftx {
namespace {

constexpr std::size_t longestWholeName = 28;
/// Further differences are named only if two traces would otherwise read the same.
constexpr std::size_t differencesAlwaysNamed = 2;

using NameParts = std::vector<std::string>;

template <class Value>
std::size_t distinctCount(const std::vector<Value>& values) {
    return std::set<Value>(values.begin(), values.end()).size();
}

std::string lastPathParts(const std::string& path, int count) {
    std::size_t start = path.size();
    for (; count > 0 && start != std::string::npos; --count)
        start = start == 0 ? std::string::npos : path.rfind('/', start - 1);
    return start == std::string::npos ? path : path.substr(start + 1);
}

/// Cuts only between words, so that "run10" and "run11" keep their numbers whole.
void trimSharedEnds(std::vector<std::string>& names) {
    const std::string first = names.front();
    const auto isBreak = [&](std::size_t at) { return std::string_view(" _-./").find(first[at]) != std::string::npos; };
    const std::size_t shortest = std::ranges::min(names, {}, &std::string::size).size();
    std::size_t head = 0;
    for (std::size_t at = 0; at + 1 < shortest; ++at) {
        if (!std::ranges::all_of(names, [&](const std::string& name) { return name[at] == first[at]; }))
            break;
        head = isBreak(at) ? at + 1 : head;
    }
    std::size_t tail = 0;
    for (std::size_t back = 1; head + back < shortest; ++back) {
        const std::size_t at = first.size() - back;
        if (!std::ranges::all_of(names, [&](const std::string& name) { return name[name.size() - back] == first[at]; }))
            break;
        tail = isBreak(at) ? back : tail;
    }
    for (std::string& name : names)
        name = name.substr(head, name.size() - head - tail);
}

/// For each of several traces of the same data.
std::vector<NameParts> differingWords(const std::vector<Settings>& traces) {
    std::vector<NameParts> words(traces.size());
    std::ranges::transform(traces, words.begin(), settingWords);
    std::vector<NameParts> named(traces.size());
    for (std::size_t topic = 0; topic < words.front().size(); ++topic) {
        NameParts column;
        std::vector<NameParts> longer = named;
        for (std::size_t i = 0; i < traces.size(); ++i) {
            column.push_back(words[i].at(topic));
            longer[i].push_back(column.back());
        }
        if (distinctCount(column) > 1 &&
            (named.front().size() < differencesAlwaysNamed || distinctCount(longer) > distinctCount(named)))
            named = longer;
    }
    return named;
}

std::vector<NameParts> partsOfNames(const std::vector<Settings>& traces) {
    std::vector<std::string> paths;
    std::map<std::pair<std::string, std::string>, std::vector<std::size_t>> bySubject;
    for (std::size_t i = 0; i < traces.size(); ++i) {
        const SourceSettings& source = traces[i].source;
        bySubject[{source.path, source.generator.name}].push_back(i);
        if (!source.path.empty() && std::ranges::count(paths, source.path) == 0)
            paths.push_back(source.path);
    }
    const std::vector<std::string> fileNames = distinguishingNames(paths);
    std::vector<NameParts> parts(traces.size());
    for (const auto& [subject, members] : bySubject) {
        std::vector<Settings> alike;
        for (const std::size_t i : members)
            alike.push_back(traces[i]);
        const std::vector<NameParts> words = differingWords(alike);
        const SourceSettings& source = alike.front().source;
        const std::string name = source.path.empty() || source.path == "-"
                                     ? subjectName(source)
                                     : fileNames[std::ranges::find(paths, source.path) - paths.begin()];
        for (std::size_t i = 0; i < members.size(); ++i) {
            NameParts& own = parts[members[i]] = words[i];
            if (bySubject.size() > 1)
                own.insert(own.begin(), name);
        }
    }
    return parts;
}

} // namespace

std::string subjectName(const SourceSettings& source) {
    return source.path.empty() ? source.generator.name : source.path == "-" ? "live" : lastPathParts(source.path, 1);
}

std::vector<std::string> distinguishingNames(const std::vector<std::string>& paths) {
    std::vector<std::string> names;
    for (const std::string& path : paths) {
        int count = 1;
        const auto readsTheSame = [&](const std::string& other) {
            return other != path && lastPathParts(other, count) == lastPathParts(path, count);
        };
        while (lastPathParts(path, count) != path && std::ranges::any_of(paths, readsTheSame))
            ++count;
        names.push_back(lastPathParts(path, count));
    }
    if (distinctCount(names) > 1 && std::ranges::max(names, {}, &std::string::size).size() > longestWholeName)
        trimSharedEnds(names);
    return names;
}

std::vector<std::string> automaticTraceNames(const Settings& current, const std::vector<Pin>& pins) {
    const auto isHeld = [](const Pin& pin) { return pin.result && pin.result->result.isHeldMaximum; };
    std::vector<Settings> traces{current};
    for (const Pin& pin : pins) {
        if (isHeld(pin))
            continue;
        traces.push_back(pin.follows ? followedBy(current, pin.settings.source.path) : pin.settings);
        if (pin.follows)
            traces.back().device = current.device;
    }
    const std::vector<NameParts> parts = partsOfNames(traces);

    std::vector<std::string> names{fmt::format("{}", fmt::join(parts.front(), ", "))};
    std::map<NameParts, int> counts;
    auto own = parts.begin();
    for (const Pin& pin : pins) {
        NameParts name = isHeld(pin) ? NameParts{"held max"} : *++own;
        if (!isHeld(pin) && std::ranges::count(parts, name) > 1)
            name.emplace_back("pinned");
        const int number = ++counts[name];
        names.push_back(fmt::format("{}{}", fmt::join(name, ", "), number > 1 ? fmt::format(" {}", number) : ""));
    }
    return names;
}

} // namespace fftx
