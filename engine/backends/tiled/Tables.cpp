#include "backends/tiled/Tables.h"

#include <bit>
#include <numbers>

namespace fftx::tiled {
namespace {

std::vector<Root> powersOfRoot(Index count, Index power, Index steps) {
    std::vector<Root> roots(count);
    for (Index i = 0; i < count; ++i)
        roots[i] = rootOfUnity(i * power, steps);
    return roots;
}

} // namespace

Root rootOfUnity(Index step, Index steps) {
    const Index quarters = 4 * (step % steps);
    Root root = std::polar(1.0L, -std::numbers::pi_v<long double> / 2 * (quarters % steps) / steps);
    for (Index turn = 0; turn < quarters / steps; ++turn)
        root = {root.imag(), -root.real()};
    return root;
}

std::string Tables::rootAlong(const Linear& index, Index count, Index power, Index steps) {
    return entry(index, fmt::format("{} {} {}", count, power, steps),
                 [&] { return powersOfRoot(count, power, steps); });
}

std::string Tables::root(const std::string& index, Index count, Index steps) {
    constexpr Index longestWhole = 4096;
    if (count <= longestWhole)
        return rootAlong({index}, count, 1, steps);
    const int fineBits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(count))) / 2 - 1;
    const Index fineCount = Index{1} << fineBits;
    // The fine roots are stored less 1, so that they add almost no rounding.
    const std::string fine =
        entry({fmt::format("({}) & {}", index, fineCount - 1)}, fmt::format("fine {} {}", count, steps), [&] {
            std::vector<Root> roots = powersOfRoot(fineCount, 1, steps);
            for (Root& value : roots)
                value -= 1;
            return roots;
        });
    return fmt::format("refined({}, {})",
                       rootAlong({fmt::format("({}) >> {}", index, fineBits)}, count / fineCount + 1, fineCount, steps),
                       fine);
}

std::string Tables::entry(const Linear& index, const std::string& name,
                          const std::function<std::vector<Root>()>& values) {
    constexpr std::size_t lineEntries = 16;
    if (!m_starts.contains(name)) {
        m_values.resize((m_values.size() + lineEntries - 1) / lineEntries * lineEntries);
        m_starts[name] = m_values.size();
        const std::vector<Root> added = values();
        m_values.insert(m_values.end(), added.begin(), added.end());
    }
    return Linear{index.lane, index.offset + static_cast<Index>(m_starts[name])}.in("table");
}

} // namespace fftx::tiled
