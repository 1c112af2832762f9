#include "worker/HeldArrays.h"

#include <algorithm>

namespace fftx {

HeldArrays::Plan HeldArrays::plan(const std::vector<Array>& arrays) {
    m_entries.remove_if([](const Entry& entry) { return entry.owner.expired(); });
    Plan plan;
    for (const Array& array : arrays) {
        const auto known = std::ranges::find_if(m_entries, [&](const Entry& entry) { return entry.is(array); });
        if (known != m_entries.end()) {
            m_entries.splice(m_entries.begin(), m_entries, known);
        } else {
            m_entries.push_front({++m_lastId, {array.dtype(), array.layout(), array.base()}, array.owner()});
            plan.missing.push_back(array);
            plan.missingIds.push_back(m_lastId);
        }
        plan.used.push_back(m_entries.front().id);
    }
    // A request that brings no data says nothing against the largest array.
    const auto isOverfull = [&] {
        return m_entries.size() > m_mostArrays || (!plan.missing.empty() && bytes() > m_mostBytes);
    };
    while (m_entries.size() > arrays.size() && isOverfull())
        m_entries.pop_back();
    for (const Entry& entry : m_entries)
        plan.kept.push_back(entry.id);
    return plan;
}

void HeldArrays::keepOnly(const std::vector<ArrayId>& ids) {
    m_entries.remove_if([&](const Entry& entry) { return std::ranges::count(ids, entry.id) == 0; });
}

bool HeldArrays::holds(const Array& array) const {
    return std::ranges::any_of(m_entries, [&](const Entry& entry) { return entry.is(array); });
}

Index HeldArrays::bytes() const {
    Index total = 0;
    for (const Entry& entry : m_entries)
        total += entry.view.size() * elementBytes(entry.view.dtype());
    return total;
}

} // namespace fftx
