#include "backends/Launch.h"

#include <algorithm>
#include <utility>

namespace fftx {

void LaunchList::add(Launch launch) {
    if (!m_merges && m_rows.size() < mostRows)
        return m_rows.push_back(std::move(launch));
    if (!std::exchange(m_merges, true)) {
        for (Launch& earlier : std::exchange(m_rows, {}))
            merge(std::move(earlier));
    }
    merge(std::move(launch));
}

void LaunchList::merge(Launch launch) {
    auto row = std::ranges::find_if(m_rows, [&](const Launch& known) {
        return known.name == launch.name && known.step == launch.step && known.globalSize == launch.globalSize &&
               known.localSize == launch.localSize;
    });
    if (row == m_rows.end() && m_rows.size() < mostRows)
        return m_rows.push_back(std::move(launch));
    if (row == m_rows.end()) {
        --row;
        *row = {.name = "all others", .count = row->count, .ms = row->ms};
    }
    row->count += launch.count;
    row->ms += launch.ms;
}

} // namespace fftx
