#pragma once

#include "backends/tiled/Code.h"
#include "backends/tiled/Indexing.h"

#include <complex>
#include <functional>
#include <map>

namespace fftx::tiled {

using Root = std::complex<long double>;

/// exp(-2 pi i step / steps), exact at the quarter turns.
Root rootOfUnity(Index step, Index steps);

/// The constants that a kernel reads from its argument `table`. Each function returns an expression for one, and adds
/// what that needs the first time.
class Tables {
public:
    /// Root `power` times `index` of `steps`, where `index` stays below `count`. Neighbours read neighbouring entries.
    std::string rootAlong(const Linear& index, Index count, Index power, Index steps);
    /// Root `index` of `steps`, where `index` stays below `count`. A long table is the product of two short ones.
    std::string root(const std::string& index, Index count, Index steps);
    /// Entry `index` of `values`, which is called unless there is a table of that name.
    std::string entry(const Linear& index, const std::string& name, const std::function<std::vector<Root>()>& values);

    const std::vector<Root>& values() const { return m_values; }

private:
    std::vector<Root> m_values{1}; // A buffer cannot be empty.
    std::map<std::string, std::size_t> m_starts;
};

} // namespace fftx::tiled
