#include "backends/tiled/Split.h"

#include "core/Lengths.h"
#include "core/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

namespace fftx::tiled {
namespace {

constexpr std::size_t mostStages = 12;

/// Zero unless the text is a positive number that a tile could have, and then the suffix.
Index countBefore(std::string_view suffix, std::string_view text) {
    Index count = 0;
    const char* const end = text.data() + text.size();
    const std::string_view rest(std::from_chars(text.data(), end, count).ptr, end);
    return rest == suffix && count > 0 && count <= mostTilePoints ? count : 0;
}

std::optional<PerAxis> parseStage(std::string_view text) {
    const std::vector<std::string_view> words = split(text, 'x');
    if (words.empty() || words.size() > mostAxes)
        return std::nullopt;
    PerAxis radices = ones;
    std::ranges::transform(words.rbegin(), words.rend(), radices.begin(),
                           [](std::string_view word) { return countBefore("", word); });
    const Index values = productOf(radices);
    if (values == 0 || values > mostValuesOfItem || largestPrimeFactor(values) > largestRadixPrime)
        return std::nullopt;
    return radices;
}

std::optional<TileShape> parseTile(std::string_view text) {
    const std::vector<std::string_view> fields = split(text, '/');
    if (fields.size() != 3 && fields.size() != 4)
        return std::nullopt;
    TileShape tile{{}, countBefore("c", fields[1]), countBefore("w", fields[2])};
    if (tile.columns == 0 || tile.items == 0)
        return std::nullopt;
    for (const std::string_view word : split(fields[0], ',')) {
        const std::optional<PerAxis> stage = parseStage(word);
        if (!stage || tile.stages.size() == mostStages || tile.points() * productOf(*stage) > mostTilePoints)
            return std::nullopt;
        tile.stages.push_back(*stage);
    }
    if (tile.stages.empty() || tile.points() > tile.items * mostValuesOfItem)
        return std::nullopt;
    if (fields.size() == 4) {
        tile.chirped = countBefore("p", fields[3]);
        const PerAxis spans = tile.spans();
        if (tile.chirped < 2 || std::ranges::max(spans) != productOf(spans) || productOf(spans) < tile.chirped)
            return std::nullopt;
    }
    return tile;
}

std::string textOf(const TileShape& tile) {
    std::vector<std::string> stages;
    stages.reserve(tile.stages.size());
    for (const PerAxis& radices : tile.stages)
        stages.push_back(textOfAxes(radices, tile.spans()));
    return fmt::format("{}/{}c/{}w{}", fmt::join(stages, ","), tile.columns, tile.items,
                       tile.chirped > 0 ? fmt::format("/{}p", tile.chirped) : "");
}

} // namespace

PerAxis TileShape::spans() const {
    PerAxis spans = ones;
    for (const PerAxis& radices : stages)
        std::ranges::transform(spans, radices, spans.begin(), std::multiplies());
    return spans;
}

PerAxis TileShape::parts() const {
    PerAxis parts = spans();
    if (chirped > 0)
        *std::ranges::max_element(parts) = chirped;
    return parts;
}

Index TileShape::points() const {
    return productOf(spans()) * columns;
}

Index productOf(const PerAxis& numbers) {
    return numbers[0] * numbers[1] * numbers[2];
}

PerAxis lengthsOf(const Pass& pass) {
    PerAxis lengths = ones;
    std::ranges::transform(pass.axes.rbegin(), pass.axes.rend(), lengths.begin(), &Dim::length);
    return lengths;
}

std::string textOfAxes(const PerAxis& numbers, const PerAxis& spans) {
    const int rank = spans[2] > 1 ? 3 : spans[1] > 1 ? 2 : 1;
    return formatShape({numbers.rend() - rank, numbers.rend()});
}

std::optional<Division> divisionOf(const Split& split, const PerAxis& lengths, bool isReal) {
    Division division;
    PerAxis left = lengths;
    for (const TileShape& tile : split) {
        const PerAxis& parts = division.parts.emplace_back(tile.parts());
        for (int axis = 0; axis < mostAxes; ++axis) {
            if (left[axis] % parts[axis] != 0)
                return std::nullopt;
            left[axis] /= parts[axis];
        }
    }
    division.packs = isReal && left == PerAxis{2, 1, 1};
    return !split.empty() && (division.packs || left == ones) ? std::optional(division) : std::nullopt;
}

std::string textOf(const Split& split) {
    std::string text;
    for (const TileShape& tile : split)
        text += (text.empty() ? "" : "+") + textOf(tile);
    return text;
}

std::optional<Split> parseSplit(std::string_view text) {
    constexpr std::size_t mostKernels = 32;
    Split tiles;
    for (const std::string_view word : split(text, '+')) {
        const std::optional<TileShape> tile = parseTile(word);
        if (!tile || tiles.size() == mostKernels)
            return std::nullopt;
        tiles.push_back(*tile);
    }
    return tiles.empty() ? std::nullopt : std::optional(tiles);
}

} // namespace fftx::tiled
